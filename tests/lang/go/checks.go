//go:build ignore

// What the programs that use a shim share.
package main

import (
	"fmt"
	"io"

	"github.com/ebitengine/purego"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func closeAll(objects ...io.Closer) {
	for _, object := range objects {
		check(object.Close())
	}
}

// panicOf gives "" if the function returns.
func panicOf(function func()) (message string) {
	defer func() {
		if value := recover(); value != nil {
			message = fmt.Sprint(value)
		}
	}()
	function()
	return ""
}

// Go exits without running C's exit handlers, so the leak checker must be asked.
func checkLeaks() {
	purego.SyscallN(must(purego.Dlsym(purego.RTLD_DEFAULT, "__lsan_do_leak_check")))
}
