package memory

import (
	"math"
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// systemFree is the least of what the machine, any container and the process's own limits leave.
// The heap can use again the addresses that it holds idle, and those of them that are resident.
func systemFree(idle, resident int) int {
	const kilobyte = 1024
	free := math.MaxInt
	if available, known := number("/proc/meminfo", "MemAvailable:"); known {
		swap, _ := number("/proc/meminfo", "SwapFree:")
		free = (available+swap)*kilobyte + resident
	}
	for resource, used := range map[int]string{unix.RLIMIT_AS: "VmSize:", unix.RLIMIT_DATA: "VmData:"} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil && limit.Cur < math.MaxInt/2 {
			size, _ := number("/proc/self/status", used)
			free = min(free, int(limit.Cur)-size*kilobyte+idle)
		}
	}
	groups, _ := os.ReadFile("/proc/self/cgroup")
	_, group, _ := strings.Cut(string(groups), "0::")
	for dir := path.Clean("/" + strings.TrimSpace(group)); ; dir = path.Dir(dir) {
		if limit, limited := number("/sys/fs/cgroup"+dir+"/memory.max", ""); limited {
			used, _ := number("/sys/fs/cgroup"+dir+"/memory.stat", "anon ")
			free = min(free, limit-used+resident)
		}
		if dir == "/" {
			return free
		}
	}
}

// number reads the one that follows a label at the start of a line.
func number(file, label string) (_ int, found bool) {
	text, _ := os.ReadFile(file)
	for line := range strings.Lines(string(text)) {
		if rest, labelled := strings.CutPrefix(line, label); labelled {
			value, err := strconv.Atoi(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(rest), "kB")))
			return value, err == nil
		}
	}
	return 0, false
}
