// Package support is the code that generated bindings carry. The emitter copies each file from
// below its imports. It renames an exported name that the headers also use, and keeps parameters
// from hiding the other names.
package support

import (
	"math"
	"strconv"
	"unsafe"
)

// CString returns a copy of the text with a terminator, in memory that Go collects.
func CString(text string) *byte {
	return &append([]byte(text), 0)[0]
}

// GoString copies a C string. It gives "" for nil.
func GoString(text *byte) string {
	length := 0
	for text != nil && *(*byte)(unsafe.Add(unsafe.Pointer(text), length)) != 0 {
		length++
	}
	return string(unsafe.Slice(text, length))
}

// Constants cannot be these, or their negatives.
var infinity, notANumber, floatZero = math.Inf(1), math.NaN(), 0.0

var escapeHatch struct {
	isOpen bool
	value  any
}

// keep moves what the value points to onto the heap, where it stays in place. Deferred, it also
// keeps that alive.
func keep[T any](value T) {
	if escapeHatch.isOpen {
		escapeHatch.value = value
	}
}

func bytesOf[T any](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}

// loadAt reads a T from any offset. Bytes beyond the end of the record read as zero.
func loadAt[T, R any](record *R, offset int) (value T) {
	copy(bytesOf(&value), bytesOf(record)[offset:])
	return value
}

func storeAt[T, R any](record *R, offset int, value T) {
	keep(value)
	copy(bytesOf(record)[offset:], bytesOf(&value))
}

func placeAt[T, R any](record *R, offset int) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(record), offset))
}

func reinterpret[T, R any](value R) T {
	return loadAt[T](&value, 0)
}

// bitAt finds a bit of a bit-field in the record, and the same bit in a value of `size` bytes.
func bitAt(first, width, size, bit int) (inRecord, inValue int, recordMask, valueMask byte) {
	if isBigEndian {
		at := first + width - 1 - min(bit, width-1)
		return at / 8, size - 1 - bit/8, 0x80 >> (at % 8), 1 << (bit % 8)
	}
	at := first + min(bit, width-1)
	return at / 8, bit / 8, 1 << (at % 8), 1 << (bit % 8)
}

func loadBits[T, R any](record *R, first, width int, isSigned bool) (value T) {
	from, to := bytesOf(record), bytesOf(&value)
	for bit := 0; bit < len(to)*8 && (bit < width || isSigned); bit++ {
		inRecord, inValue, recordMask, valueMask := bitAt(first, width, len(to), bit)
		if from[inRecord]&recordMask != 0 {
			to[inValue] |= valueMask
		}
	}
	return value
}

func storeBits[T, R any](record *R, first, width int, value T) {
	from, to := bytesOf(&value), bytesOf(record)
	for bit := range width {
		inRecord, inValue, recordMask, valueMask := bitAt(first, width, len(from), bit)
		to[inRecord] &^= recordMask
		if from[inValue]&valueMask != 0 {
			to[inRecord] |= recordMask
		}
	}
}

// withMember sets a member that a composite literal cannot name.
func withMember[R, V any](record R, set func(*R, V), value V) R {
	set(&record, value)
	return record
}

// alignedCopy puts the value on the heap, at an alignment that may be more than Go's own.
func alignedCopy[T any](value T, align uintptr) *T {
	place := new(T)
	keep(place)
	if uintptr(unsafe.Pointer(place))%align != 0 {
		place = newAligned[T](align)
	}
	*place = value
	return place
}

// newAligned returns a place where the collector sees the pointers in a T, as it would not in bytes.
func newAligned[T any](align uintptr) *T {
	var zero T
	size, step := unsafe.Sizeof(zero), unsafe.Alignof(zero)
	if step < unsafe.Alignof(uintptr(0)) || size == 0 { // so it has no pointers
		room := make([]byte, size+align)
		return (*T)(unsafe.Pointer(&room[-uintptr(unsafe.Pointer(&room[0]))%align]))
	}
	if size/step%2 == 1 {
		return (*T)(alignedElement[T](align))
	}
	return (*T)(alignedElement[struct {
		value T
		_     byte
	}](align))
}

// alignedElement takes a type whose size is an odd multiple of its alignment. The elements of an
// array of it then start at each such multiple in turn.
func alignedElement[T any](align uintptr) unsafe.Pointer {
	elements := make([]T, align/unsafe.Alignof(*new(T)))
	for uintptr(unsafe.Pointer(&elements[0]))%align != 0 {
		elements = elements[1:]
	}
	return unsafe.Pointer(&elements[0])
}

func zeroOf[T any]() (zero T) {
	return zero
}

func checkAligned[T any](pointer *T, align uintptr, constructor string) {
	keep(pointer)
	if uintptr(unsafe.Pointer(pointer))%align != 0 {
		panic("C needs this value aligned to " + strconv.Itoa(int(align)) + " bytes; allocate it with " + constructor)
	}
}

// pointerAt is for addresses that came from C.
func pointerAt(address uintptr) unsafe.Pointer {
	return convertAddress(address)
}

// convertAddress is generic so that go vet does not take it for a mistake.
//
//go:nocheckptr
func convertAddress[T uintptr](address T) unsafe.Pointer {
	return unsafe.Pointer(address)
}

func unknownEnumerator[T ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64](enum string, value T) string {
	if value < 0 {
		return enum + "(" + strconv.FormatInt(int64(value), 10) + ")"
	}
	return enum + "(" + strconv.FormatUint(uint64(value), 10) + ")"
}

func literalAt(text string) unsafe.Pointer {
	return unsafe.Pointer(unsafe.StringData(text))
}
