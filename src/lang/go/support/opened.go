package support

import (
	"os"
	"path/filepath"
	"strings"
)

// openWithOthers starts with the others if it knows the folder, since the library may need them.
func (library *cLibrary) openWithOthers(path string) ([]uintptr, error) {
	if isRegularFile(path) {
		library.preload(path)
	}
	handles, err := openLibrary(path, library.isDriver)
	if err == nil && len(library.opens) > 0 && filepath.Base(path) == path {
		library.preload(fileOfLibrary(handles[0]))
	}
	return handles, err
}

// preload loads the files that the library opens by name while it runs. The system's loader would
// not look for them beside the library, but it does take a file of that name that is loaded already.
func (library *cLibrary) preload(file string) {
	if len(library.opens) == 0 || filepath.Base(file) == file {
		return
	}
	folders := append([]string{filepath.Dir(file) + "/"}, foldersToSearch()...)
	for _, pattern := range library.opens {
		for _, folder := range folders {
			if preloadFrom(folder, pattern) {
				break
			}
		}
	}
}

func preloadFrom(folder, pattern string) (hasAny bool) {
	for _, match := range expandPattern(folder, pattern) {
		if path := strings.TrimSuffix(match, "/"); isRegularFile(path) {
			_, err := openLibrary(path, false)
			hasAny = hasAny || err == nil
		}
	}
	return hasAny
}

func isRegularFile(path string) bool {
	status, err := os.Stat(path)
	return err == nil && status.Mode().IsRegular()
}
