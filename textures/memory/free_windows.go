package memory

import (
	"math"
	"unsafe"

	"golang.org/x/sys/windows"
)

var globalMemoryStatus = windows.NewLazySystemDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx")

// systemFree is what Windows can still commit, with the idle part of the heap that is committed already.
func systemFree(_, resident int) int {
	var status struct {
		length, load                                                        uint32
		physical, freePhysical, commit, freeCommit, virtual, freeVirtual, _ uint64
	}
	status.length = uint32(unsafe.Sizeof(status))
	if ok, _, _ := globalMemoryStatus.Call(uintptr(unsafe.Pointer(&status))); ok == 0 {
		return math.MaxInt
	}
	return int(status.freeCommit) + resident
}
