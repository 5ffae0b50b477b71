package support

import (
	"math"

	"github.com/ebitengine/purego"
)

type puregoEngine struct{}

// chosenEngine has purego's methods, unless a cgo file beside this one gives it its own.
type chosenEngine struct{ puregoEngine }

var cEngine chosenEngine

func (puregoEngine) isCompiled() bool {
	return false
}

// IsCompiled reports whether calls go through cgo, as they do with --compiled when cgo is on.
func IsCompiled() bool {
	return cEngine.isCompiled()
}

// FuncPtr is the address of a C function whose Go type is F.
type FuncPtr[F any] uintptr

// NewFuncPtr gives a Go function an address that C can call. It is never freed, and purego allows
// about 2000 in a program.
func NewFuncPtr[F any](function F) FuncPtr[F] {
	for _, adapter := range adapters() {
		if adapt, fits := adapter.(func(F) any); fits {
			return FuncPtr[F](purego.NewCallback(adapt(function)))
		}
	}
	return FuncPtr[F](purego.NewCallback(function))
}

// Func returns a Go function that calls the C one, or nil if the pointer is null.
func (pointer FuncPtr[F]) Func() (function F) {
	if pointer == 0 {
		return function
	}
	target := &cSymbol{}
	target.found.Store(uintptr(pointer))
	for _, adapter := range adapters() {
		if adapt, fits := adapter.(func(*cSymbol) F); fits {
			return adapt(target)
		}
	}
	return registered[F](target)
}

// registered is for calls with floating-point words, which purego.SyscallN cannot make.
func registered[F any](symbol *cSymbol) F {
	if function, isKnown := symbol.function.Load().(F); isKnown {
		return function
	}
	var function F
	purego.RegisterFunc(&function, symbol.address())
	symbol.function.Store(function)
	return function
}

func wordOfBool(value bool) uintptr {
	if value {
		return 1
	}
	return 0
}

func wordOfSingle(value float32) uintptr {
	return uintptr(math.Float32bits(value))
}

func wordOfDouble(value float64) uintptr {
	return uintptr(math.Float64bits(value))
}

func doubleOfWord(word uintptr) float64 {
	return math.Float64frombits(uint64(word))
}

// Structs that purego returns in the registers of their members.
type (
	words1[A any]    struct{ W0 A }
	words2[A, B any] struct {
		W0 A
		W1 B
	}
	words3[A, B, C any] struct {
		W0 A
		W1 B
		W2 C
	}
	words4[A, B, C, D any] struct {
		W0 A
		W1 B
		W2 C
		W3 D
	}
)
