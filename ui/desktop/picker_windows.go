package desktop

/*
#cgo LDFLAGS: -lole32 -lshell32 -luuid
#define COBJMACROS
#include <shobjidl.h>

static HRESULT askForFolder(const WCHAR *title, const WCHAR *start, WCHAR **path) {
	IFileDialog *dialog;
	IShellItem *item;
	HRESULT status = CoCreateInstance(&CLSID_FileOpenDialog, NULL, CLSCTX_INPROC_SERVER, &IID_IFileDialog, (void **)&dialog);
	if (FAILED(status)) {
		return status;
	}
	IFileDialog_SetOptions(dialog, FOS_PICKFOLDERS | FOS_FORCEFILESYSTEM | FOS_PATHMUSTEXIST | FOS_NOCHANGEDIR);
	IFileDialog_SetTitle(dialog, title);
	if (SUCCEEDED(SHCreateItemFromParsingName(start, NULL, &IID_IShellItem, (void **)&item))) {
		IFileDialog_SetFolder(dialog, item);
		IShellItem_Release(item);
	}
	if (SUCCEEDED(status = IFileDialog_Show(dialog, NULL)) && SUCCEEDED(status = IFileDialog_GetResult(dialog, &item))) {
		status = IShellItem_GetDisplayName(item, SIGDN_FILESYSPATH, path);
		IShellItem_Release(item);
	}
	IFileDialog_Release(dialog);
	return status == HRESULT_FROM_WIN32(ERROR_CANCELLED) ? S_OK : status;
}
*/
import "C"

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

// onDialogThread gives each dialog the COM apartment that it needs, on a thread
// that ends with it: an idle one would leave the shell's messages unanswered.
func onDialogThread(call func()) {
	go func() {
		runtime.LockOSThread()
		if windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED|windows.COINIT_DISABLE_OLE1DDE) == nil {
			defer windows.CoUninitialize()
		}
		call()
	}()
}

// chooseFolder shows Explorer's dialog. The dialog package's is a bare tree, which takes no typed or pasted path.
func chooseFolder(title, start string) (string, error) {
	var path *C.WCHAR
	if status := C.askForFolder(wide(title), wide(start), &path); status < 0 {
		return "", fmt.Errorf("the folder dialog failed: %w", windows.Errno(uint32(status)))
	}
	defer windows.CoTaskMemFree(unsafe.Pointer(path))
	return windows.UTF16PtrToString((*uint16)(path)), nil
}

func wide(text string) *C.WCHAR {
	units, _ := windows.UTF16PtrFromString(text) // Windows takes nil as no text
	return (*C.WCHAR)(units)
}
