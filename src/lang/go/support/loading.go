package support

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

type cLibrary struct {
	name        string
	systemNames []string // for the system's loader; with none, the running program is searched
	fileNames   []string // to look for in folders after that
	opens       []string // the files that it opens by name while it runs
	isDriver    bool
	hasNext     bool // a symbol that it lacks is sought in the next library
	advice      string

	isLoaded bool
	handles  []uintptr // more than one for a linker script
	path     string
	failure  error
}

type cSymbol struct {
	name, symbol, version string
	library               int

	found    atomic.Uintptr
	function atomic.Value // what purego.RegisterFunc made of it
}

var (
	loaderLock   sync.Mutex
	missingTexts = map[string]*byte{} // C's messages last for ever, so ours must too
)

// versionOrder makes runs of digits compare by their value.
func versionOrder(name string) string {
	var key strings.Builder
	for name != "" {
		digits := len(name) - len(strings.TrimLeft(name, "0123456789"))
		if digits > 0 {
			key.WriteString(strings.Repeat("0", max(20-digits, 0)))
		}
		key.WriteString(name[:max(digits, 1)])
		name = name[max(digits, 1):]
	}
	return key.String()
}

// expandPattern lists the folders that a pattern with `*` stands for, highest version first. Like
// the one that it is under, each ends in a slash.
func expandPattern(under, pattern string) (folders []string) {
	if pattern == "" {
		return []string{under}
	}
	part, rest, _ := strings.Cut(pattern, "/")
	prefix, suffix, hasStar := strings.Cut(part, "*")
	if !hasStar {
		return expandPattern(under+part+"/", rest)
	}
	entries, _ := os.ReadDir(under)
	slices.SortFunc(entries, func(a, b os.DirEntry) int {
		return strings.Compare(versionOrder(b.Name()), versionOrder(a.Name()))
	})
	for _, entry := range entries {
		middle, matches := strings.CutPrefix(entry.Name(), prefix)
		if matches && strings.HasSuffix(middle, suffix) {
			folders = append(folders, expandPattern(under+entry.Name()+"/", rest)...)
		}
	}
	return folders
}

func foldersToSearch() (folders []string) {
	var roots []string
	if runtime.GOOS == "windows" {
		for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
			folders = append(folders, folder+"/")
		}
	}
	for _, name := range searchVariables {
		if root := os.Getenv(name); root != "" {
			roots = append(roots, root+"/")
		}
	}
	for _, pattern := range searchRoots {
		roots = append(roots, expandPattern("", pattern)...)
	}
	for _, root := range roots {
		for _, pattern := range searchFolders {
			folders = append(folders, expandPattern(root, pattern)...)
		}
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })
}

func (library *cLibrary) filesInFolders() (paths []string) {
	if len(library.fileNames) == 0 {
		return nil
	}
	for _, folder := range foldersToSearch() {
		for _, name := range library.fileNames {
			path := folder + name
			if _, err := os.Stat(path); err == nil && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// openAny returns a line for each path that it could not open.
func (library *cLibrary) openAny(paths []string) (tried string) {
	for _, path := range paths {
		handles, err := library.openWithOthers(path)
		if err == nil {
			library.isLoaded, library.handles, library.path = true, handles, path
			break
		}
		tried += "  " + path + ": " + strings.TrimPrefix(err.Error(), path+": ") + "\n"
	}
	return tried
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return a == b || firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func (library *cLibrary) load(path string) error {
	if library.isLoaded && path != "" && !isSameFile(path, library.path) {
		return errors.New("the library '" + library.name + "' is already loaded from " + library.path)
	}
	if library.isLoaded {
		return nil
	}
	if (targetOS != "" && runtime.GOOS != targetOS) || runtime.GOARCH != targetArch {
		return errors.New("these bindings are for " + targetTriple + "; generate them for this platform")
	}
	var tried string
	if path != "" {
		tried = library.openAny([]string{path})
	} else if tried = library.openAny(library.systemNames); !library.isLoaded {
		tried += library.openAny(library.filesInFolders())
	}
	library.failure = nil
	if !library.isLoaded && tried != "" {
		library.failure = errors.New("cannot load the library '" + library.name + "'; tried:\n" + tried + library.advice)
	}
	return library.failure
}

func (library *cLibrary) require() error {
	if library.failure != nil {
		return library.failure
	}
	return library.load("")
}

// enterLoader returns the function that leaves it. The thread keeps the reason why a file did not
// open, and its errno is put back so that a first call is like any other.
func enterLoader() func() {
	runtime.LockOSThread()
	before := Errno()
	loaderLock.Lock()
	return func() {
		loaderLock.Unlock()
		SetErrno(before)
		runtime.UnlockOSThread()
	}
}

func (symbol *cSymbol) String() string {
	return strings.TrimSuffix(symbol.symbol+"@"+symbol.version, "@")
}

func (symbol *cSymbol) lookUp() (uintptr, error) {
	defer enterLoader()()
	var places []string
	var failure error
	for i := symbol.library; i == symbol.library || cLibraries[i-1].hasNext; i++ {
		library := &cLibraries[i]
		if err := library.require(); err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		place, handles := library.path, library.handles
		if !library.isLoaded {
			place, handles = "the running program", []uintptr{runningProgram()}
		}
		if address := findSymbol(handles, symbol.symbol, symbol.version, library.hasNext); address != 0 {
			symbol.found.Store(address)
			return address, nil
		}
		places = append(places, place)
	}
	if failure != nil {
		return 0, errors.New(failure.Error() + "\n'" + symbol.String() + "' needs that library")
	}
	return 0, errors.New("cannot find '" + symbol.String() + "' in " + strings.Join(places, ", "))
}

func (symbol *cSymbol) mustLookUp() uintptr {
	address, err := symbol.lookUp()
	if err != nil {
		panic(err)
	}
	return address
}

func (symbol *cSymbol) address() uintptr {
	if address := symbol.found.Load(); address != 0 {
		return address
	}
	return symbol.mustLookUp()
}

// whyMissing returns nil if the symbol is there.
func (symbol *cSymbol) whyMissing() *byte {
	if symbol.found.Load() != 0 {
		return nil
	}
	return symbol.lookUpOrExplain()
}

func (symbol *cSymbol) lookUpOrExplain() *byte {
	_, err := symbol.lookUp()
	if err == nil {
		return nil
	}
	loaderLock.Lock()
	defer loaderLock.Unlock()
	if missingTexts[err.Error()] == nil {
		missingTexts[err.Error()] = CString(err.Error())
	}
	return missingTexts[err.Error()]
}

func libraryNamed(name string) *cLibrary {
	for i := range cLibraries {
		if cLibraries[i].name == name {
			return &cLibraries[i]
		}
	}
	return nil
}

// LoadLibrary loads a library now: from the path, or by searching if that is "".
func LoadLibrary(name, path string) error {
	defer enterLoader()()
	if library := libraryNamed(name); library != nil {
		return library.load(path)
	}
	return errors.New("there is no library '" + name + "'")
}

// HasLibrary reports whether the library is loaded or can be.
func HasLibrary(name string) bool {
	defer enterLoader()()
	library := libraryNamed(name)
	return library != nil && library.require() == nil
}

// SymbolAddress returns the address of the function or variable with this C name.
func SymbolAddress(name string) (uintptr, error) {
	for i := range cSymbols {
		if cSymbols[i].name == name {
			return cSymbols[i].lookUp()
		}
	}
	return 0, errors.New("'" + name + "' is not in the bindings")
}

// HasFunction reports whether the function or variable with this C name is in its library.
func HasFunction(name string) bool {
	_, err := SymbolAddress(name)
	return err == nil
}

// StatusError is a failing status, with the library's own message.
type StatusError[S any] struct {
	Status   S
	Message  string
	Function string // the one that failed, in bindings that are idiomatic
}

func (err StatusError[S]) Error() string {
	return err.Message
}

func newStatusError[S interface{ String() string }](status S, text *byte) error {
	if text == nil {
		return StatusError[S]{Status: status, Message: status.String()}
	}
	return StatusError[S]{Status: status, Message: status.String() + ": " + GoString(text)}
}
