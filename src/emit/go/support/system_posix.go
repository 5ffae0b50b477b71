//go:build !windows

package support

import (
	"github.com/ebitengine/purego"
)

func openLibrary(path string, _ bool) (uintptr, error) {
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func findSymbol(library uintptr, symbol string) uintptr {
	address, _ := purego.Dlsym(library, symbol)
	return address
}

func runningProgram() uintptr {
	return purego.RTLD_DEFAULT
}
