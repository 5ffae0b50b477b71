package support

import (
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"github.com/ebitengine/purego"
)

var kernel32 = syscall.NewLazyDLL("kernel32.dll")

func openLibrary(path string, isDriver bool) ([]uintptr, error) {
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
		return nil, err
	}
	handle, _, err := kernel32.NewProc("LoadLibraryExW").Call(uintptr(unsafe.Pointer(wide)), 0, search)
	if handle == 0 {
		return nil, err
	}
	return []uintptr{handle}, nil
}

func fileOfLibrary(handle uintptr) string {
	path := make([]uint16, 1<<15)
	kernel32.NewProc("GetModuleFileNameW").Call(handle, uintptr(unsafe.Pointer(&path[0])), uintptr(len(path)))
	return filepath.Clean(syscall.UTF16ToString(path))
}

func findSymbol(library []uintptr, symbol, _ string, _ bool) uintptr {
	address, _ := syscall.GetProcAddress(syscall.Handle(library[0]), symbol)
	return address
}

func runningProgram() uintptr {
	handle, _, _ := kernel32.NewProc("GetModuleHandleW").Call(0)
	return handle
}

// Go clears the thread's last error whenever it calls the system, so each call leaves a copy in a
// slot of the thread's. Until some call fails there is nothing to copy.
var (
	lastErrorSlot = sync.OnceValue(func() uintptr {
		slot, _, _ := kernel32.NewProc("TlsAlloc").Call()
		return slot
	})
	readSlot, writeSlot = kernel32.NewProc("TlsGetValue"), kernel32.NewProc("TlsSetValue")
	hasAnyCallFailed    atomic.Bool
)

func rememberLastError(code uintptr) {
	if code != 0 || hasAnyCallFailed.Load() {
		SetErrno(syscall.Errno(code))
	}
}

var getLastError = sync.OnceValue(func() (function func() uint32) {
	purego.RegisterFunc(&function, kernel32.NewProc("GetLastError").Addr())
	return function
})

// watchLastError is for a registered function, which leaves the last error in the thread. Its result
// is to be called afterwards.
func watchLastError() func() {
	runtime.LockOSThread()
	read := getLastError()
	SetErrno(0)
	return func() {
		rememberLastError(uintptr(read()))
		runtime.UnlockOSThread()
	}
}

// Errno returns what GetLastError gave after the latest call. That belongs to the thread, so call
// runtime.LockOSThread first.
func Errno() syscall.Errno {
	code, _, _ := syscall.SyscallN(readSlot.Addr(), lastErrorSlot())
	return syscall.Errno(code)
}

// SetErrno sets what Errno returns until the next call, each of which starts with no error.
func SetErrno(value syscall.Errno) {
	if value != 0 && !hasAnyCallFailed.Load() {
		hasAnyCallFailed.Store(true)
	}
	syscall.SyscallN(writeSlot.Addr(), lastErrorSlot(), uintptr(value))
}
