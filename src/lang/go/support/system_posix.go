//go:build !windows

package support

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func openLibrary(path string, _ bool) (uintptr, error) {
	// The reason for a failure is kept by the thread, and purego asks for it in a second call.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func findSymbol(library uintptr, symbol string) uintptr {
	address, _ := purego.Dlsym(library, symbol)
	return address
}

func runningProgram() uintptr {
	return purego.RTLD_DEFAULT
}
