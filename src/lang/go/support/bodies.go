package support

import (
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"
)

// What translated macros and inline functions need beyond Go's operators.

func eitherOf[T any](condition bool, chosen, otherwise T) T {
	if condition {
		return chosen
	}
	return otherwise
}

func isTrue(value uint8) bool {
	return value != 0
}

func byteDistance(bytes int64) uintptr {
	return uintptr(bytes)
}

func offsetBy(place unsafe.Pointer, bytes int64) unsafe.Pointer {
	return unsafe.Add(place, bytes)
}

func symbolAt(address uintptr) *cSymbol {
	symbol := &cSymbol{}
	if address == 0 {
		panic("a null function pointer was called")
	}
	symbol.found.Store(address)
	return symbol
}

var inlineCallbacks sync.Map

// inlineAddress gives a translated function the address that it has in C.
func inlineAddress[F any](name string, function F) uintptr {
	known, isKnown := inlineCallbacks.Load(name)
	if !isKnown {
		known, _ = inlineCallbacks.LoadOrStore(name, sync.OnceValue(func() uintptr { return uintptr(NewFuncPtr(function)) }))
	}
	return known.(func() uintptr)()
}

var wideLiterals sync.Map

// wideLiteralAt gives an aligned copy of the text, which lasts for ever.
func wideLiteralAt(text string) unsafe.Pointer {
	known, isKnown := wideLiterals.Load(text)
	if !isKnown {
		place := unsafe.Pointer(&make([]uint32, len(text)/4+1)[0])
		copyBytes(place, literalAt(text), uint64(len(text)))
		known, _ = wideLiterals.LoadOrStore(text, place)
	}
	return known.(unsafe.Pointer)
}

func copyBytes(to, from unsafe.Pointer, count uint64) {
	copy(unsafe.Slice((*byte)(to), count), unsafe.Slice((*byte)(from), count))
}

func fillBytes(place unsafe.Pointer, value uint8, count uint64) {
	bytes := unsafe.Slice((*byte)(place), count)
	for i := range bytes {
		bytes[i] = value
	}
}

// storeRecord copies bytes, because the collector must not take what was there for pointers.
func storeRecord[T any](place unsafe.Pointer, value T) {
	keep(value)
	copy(unsafe.Slice((*byte)(place), unsafe.Sizeof(value)), bytesOf(&value))
}

func swapBytes[T uint32 | uint64](value T) T {
	return T(bits.ReverseBytes64(uint64(value)) >> (64 - 8*unsafe.Sizeof(value)))
}

func leadingZeros[T uint32 | uint64](value T) T {
	return T(8*unsafe.Sizeof(value)) - T(bits.Len64(uint64(value)))
}

func trailingZeros[T uint32 | uint64](value T) T {
	return min(T(bits.TrailingZeros64(uint64(value))), T(8*unsafe.Sizeof(value)))
}

func countOnes[T uint32 | uint64](value T) T {
	return T(bits.OnesCount64(uint64(value)))
}

//go:noinline
func loadVolatile[T any](place unsafe.Pointer) T {
	return *(*T)(place)
}

//go:noinline
func storeVolatile[T any](place unsafe.Pointer, value T) {
	*(*T)(place) = value
}

type atomicInteger interface {
	uint8 | uint16 | uint32 | uint64
}

// wordAround finds a narrow value in its aligned word, since Go has no atomics for less than that.
func wordAround(place unsafe.Pointer, size uintptr) (word *uint32, shift uintptr) {
	offset := uintptr(place) % 4
	return (*uint32)(unsafe.Add(place, -int(offset))), 8 * eitherOf(isBigEndian, 4-size-offset, offset)
}

func loadAtomic[T atomicInteger](place unsafe.Pointer) (value T) {
	if unsafe.Sizeof(value) == 8 {
		return T(atomic.LoadUint64((*uint64)(place)))
	}
	word, shift := wordAround(place, unsafe.Sizeof(value))
	return T(atomic.LoadUint32(word) >> shift)
}

// updateAtomic replaces the value with what `change` makes of it, and returns the old one.
func updateAtomic[T atomicInteger](place unsafe.Pointer, change func(T) T) (old T) {
	for unsafe.Sizeof(old) == 8 {
		old = loadAtomic[T](place)
		if atomic.CompareAndSwapUint64((*uint64)(place), uint64(old), uint64(change(old))) {
			return old
		}
	}
	for word, shift := wordAround(place, unsafe.Sizeof(old)); ; {
		all := atomic.LoadUint32(word)
		old = T(all >> shift)
		if atomic.CompareAndSwapUint32(word, all, all^uint32(old^change(old))<<shift) {
			return old
		}
	}
}

func storeAtomic[T atomicInteger](place unsafe.Pointer, value T) {
	updateAtomic(place, func(T) T { return value })
}

func addAtomic[T atomicInteger](place unsafe.Pointer, value T) T {
	return updateAtomic(place, func(old T) T { return old + value })
}

func compareExchange[T atomicInteger](place unsafe.Pointer, expected, value T) T {
	return updateAtomic(place, func(old T) T { return eitherOf(old == expected, value, old) })
}

var fenceWord atomic.Uint32

// memoryFence pairs a store with a load, which no other access can pass in either direction.
func memoryFence() {
	fenceWord.Store(0)
	fenceWord.Load()
}
