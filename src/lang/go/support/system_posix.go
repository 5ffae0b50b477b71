//go:build !windows

package support

import (
	"runtime"
	"sync"
	"syscall"

	"github.com/ebitengine/purego"
)

func openLibrary(path string, _ bool) ([]uintptr, error) {
	return openFileOrScript(path, 0)
}

// fileOfLibrary gives "." where the system does not say.
func fileOfLibrary(handle uintptr) string {
	if runtime.GOOS != "linux" {
		return "."
	}
	return GoString(linkMapOf(handle).name)
}

func findSymbol(library []uintptr, symbol, version string, hasNext bool) uintptr {
	own := uintptr(0)
	for i := 0; i < len(library) && own == 0; i++ {
		own = exportedBy(library[i], symbol, version)
	}
	if own == 0 && hasNext {
		return 0
	}
	return chooseDefinition(library[0], own, symbol, version)
}

var runningProgram = sync.OnceValue(func() uintptr {
	program, _, _ := purego.SyscallN(exportedBy(purego.RTLD_DEFAULT, "dlopen", ""), 0, purego.RTLD_LAZY)
	return program
})

var errnoFunction = sync.OnceValue(func() uintptr {
	names := map[string]string{"linux": "__errno_location", "darwin": "__error", "ios": "__error", "freebsd": "__error"}
	if name, isListed := names[runtime.GOOS]; isListed {
		return exportedBy(purego.RTLD_DEFAULT, name, "")
	}
	return exportedBy(purego.RTLD_DEFAULT, "__errno", "")
})

func threadErrno() *int32 {
	address, _, _ := purego.SyscallN(errnoFunction())
	return (*int32)(pointerAt(address))
}

// Errno returns C's errno. That belongs to the thread, so call runtime.LockOSThread before the
// function that may set it.
func Errno() syscall.Errno {
	return syscall.Errno(*threadErrno())
}

// SetErrno sets C's errno, as is needed before a function such as strtol.
func SetErrno(value syscall.Errno) {
	*threadErrno() = int32(value)
}
