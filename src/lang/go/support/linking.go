//go:build !windows

package support

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"
)

// filesInScript lists what a linker script names, or nothing if the file is not one.
func filesInScript(path string) (files []string) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start := make([]byte, 4096)
	length, _ := file.Read(start)
	var text string
	for rest := string(start[:length]); rest != ""; {
		code, comment, _ := strings.Cut(rest, "/*")
		text += code + " "
		_, rest, _ = strings.Cut(comment, "*/")
	}
	isScript := false
	for _, word := range strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(" \t\r\n\f\v,\"()", c) }) {
		switch {
		case !isScript:
			isScript = word == "INPUT" || word == "GROUP"
		case strings.HasPrefix(word, "-l"):
			files = append(files, "lib"+word[2:]+".so")
		case strings.Contains(word, ".so"):
			files = append(files, word)
		}
	}
	return files
}

// openFileOrScript gives a handle for the file, or one for each that it stands for.
func openFileOrScript(path string, depth int) (handles []uintptr, err error) {
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err == nil {
		return []uintptr{handle}, nil
	}
	script := path
	if !strings.Contains(path, "/") {
		script, _, _ = strings.Cut(err.Error(), ": ")
	}
	if depth == 4 || !strings.Contains(script, "/") {
		return nil, err
	}
	for _, file := range filesInScript(script) {
		var opened []uintptr
		if !filepath.IsAbs(file) {
			opened, _ = openFileOrScript(filepath.Dir(script)+"/"+file, depth+1)
		}
		if opened == nil {
			opened, _ = openFileOrScript(file, depth+1)
		}
		handles = append(handles, opened...)
	}
	if handles == nil {
		return nil, err
	}
	return handles, nil
}

// exportedBy ignores the version where there is no dlvsym, as a linked program does.
func exportedBy(handle uintptr, name, version string) uintptr {
	if version != "" {
		if dlvsym := exportedBy(purego.RTLD_DEFAULT, "dlvsym", ""); dlvsym != 0 {
			address, _, _ := purego.SyscallN(dlvsym, handle, uintptr(unsafe.Pointer(CString(name))), uintptr(unsafe.Pointer(CString(version))))
			return address
		}
	}
	address, _ := purego.Dlsym(handle, name)
	return address
}

// linkMap is the dynamic linker's record of a loaded file.
type linkMap struct {
	_       uintptr
	name    *byte
	dynamic uintptr // an address inside the file
	next    *linkMap
}

func linkMapOf(handle uintptr) *linkMap {
	const askForLinkMap = 2
	var address uintptr
	purego.SyscallN(exportedBy(purego.RTLD_DEFAULT, "dlinfo", ""), handle, askForLinkMap, uintptr(unsafe.Pointer(&address)))
	return (*linkMap)(pointerAt(address))
}

// fileHolding gives the name and the base of the loaded file that the address is in.
func fileHolding(address uintptr) (name string, base uintptr) {
	var info [4]uintptr
	purego.SyscallN(exportedBy(purego.RTLD_DEFAULT, "dladdr", ""), address, uintptr(unsafe.Pointer(&info)))
	return filepath.Base(GoString((*byte)(pointerAt(info[0])))), info[1]
}

// definedBy is exportedBy, less what the file only gets from those that it depends on.
func definedBy(handle uintptr, name, version string) uintptr {
	address := exportedBy(handle, name, version)
	_, base := fileHolding(address)
	if _, ownBase := fileHolding(linkMapOf(handle).dynamic); base != ownBase {
		return 0
	}
	return address
}

// definedByFile looks in a file only if it is loaded already.
func definedByFile(path, name, version string) uintptr {
	const onlyIfLoaded = 4
	handle, err := purego.Dlopen(path, purego.RTLD_LAZY|onlyIfLoaded)
	if err != nil {
		return 0
	}
	defer purego.Dlclose(handle)
	if address := definedBy(handle, name, version); address != 0 {
		return address
	}
	return definedBy(handle, name, "")
}

// stemOf gives the same for every build of a library.
func stemOf(path string) string {
	stem, _, _ := strings.Cut(filepath.Base(path), ".")
	return strings.TrimRight(stem, "0123456789-_")
}

func preloadedDefinition(library, name, version string) uintptr {
	forAll, _ := os.ReadFile("/etc/ld.so.preload")
	for _, path := range strings.Fields(strings.ReplaceAll(os.Getenv("LD_PRELOAD")+" "+string(forAll), ":", " ")) {
		if address := definedByFile(path, name, version); address != 0 && stemOf(path) != stemOf(library) {
			return address
		}
	}
	return 0
}

// chooseDefinition gives what a linked program would use in place of the library's own definition,
// unless that belongs to another build of the library.
func chooseDefinition(library, own uintptr, name, version string) uintptr {
	if runtime.GOOS != "linux" {
		return own
	}
	program := runningProgram()
	first := exportedBy(program, name, "")
	if first == 0 || first == own {
		return own
	}
	file, _ := fileHolding(own)
	if own == 0 {
		file = GoString(linkMapOf(library).name)
	} else if version == "" && strings.HasPrefix(file, "libc.so") {
		return first
	}
	best := preloadedDefinition(file, name, version)
	if best == 0 {
		best = own
	}
	if definedBy(program, name, "") != first {
		return best
	}
	// The program's may be only a stub or a copy, which stands for the next definition.
	for loaded := linkMapOf(program).next; loaded != nil; loaded = loaded.next {
		if path := GoString(loaded.name); strings.Contains(path, "/") {
			if source := definedByFile(path, name, ""); source == best && source != 0 {
				return first
			} else if source != 0 {
				return best
			}
		}
	}
	return first
}
