// Building this fills Go's caches with what the tests need. They copy go.mod and go.sum.
package main

import _ "github.com/ebitengine/purego"

func main() {}
