package support

import (
	"path/filepath"
	"syscall"
	"unsafe"
)

var kernel32 = syscall.NewLazyDLL("kernel32.dll")

func openLibrary(path string, isDriver bool) (uintptr, error) {
	const searchItsFolder, searchSystem32, searchDefaults = 0x100, 0x800, 0x1000
	search := uintptr(searchDefaults)
	if isDriver {
		search = searchSystem32
	}
	if filepath.Base(path) != path {
		path, _ = filepath.Abs(path)
		search |= searchItsFolder
	}
	wide, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return 0, err
	}
	handle, _, err := kernel32.NewProc("LoadLibraryExW").Call(uintptr(unsafe.Pointer(wide)), 0, search)
	if handle == 0 {
		return 0, err
	}
	return handle, nil
}

func findSymbol(library uintptr, symbol string) uintptr {
	address, _ := syscall.GetProcAddress(syscall.Handle(library), symbol)
	return address
}

func runningProgram() uintptr {
	handle, _, _ := kernel32.NewProc("GetModuleHandleW").Call(0)
	return handle
}
