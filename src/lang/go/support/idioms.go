package support

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// RawFunctions has a method for each of the library's functions, in C's shape.
type RawFunctions struct{}

// Raw is how to call them.
var Raw RawFunctions

var cRaw RawFunctions

type cFailures struct{}

func callFailure[S any](function string, status S, name string, text *byte) error {
	message := function + ": " + name
	if text != nil {
		message += ": " + GoString(text)
	}
	return StatusError[S]{Status: status, Message: message, Function: function}
}

func callMistake(message string) error {
	return errors.New(message)
}

// BytesOf gives the memory of a slice, for a function that takes any memory.
func BytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(startOf(values)), uintptr(len(values))*unsafe.Sizeof(zeroOf[T]()))
}

func startOf[T any](values []T) unsafe.Pointer {
	if len(values) == 0 {
		return nil
	}
	return unsafe.Pointer(&values[0])
}

var roomForNothing [2 * 4096]byte

// A library may refuse nil even for a count of 0. The address is aligned for any type.
func startOfAny[T any](values []T) unsafe.Pointer {
	if len(values) == 0 {
		start := unsafe.Pointer(&roomForNothing)
		return unsafe.Add(start, -uintptr(start)%4096)
	}
	return startOf(values)
}

func countFor[T any](values []T, fewer uint64) uint64 {
	if len(values) == 0 {
		return 0
	}
	return uint64(len(values)) + fewer
}

func longest(counts ...uint64) uint64 {
	return slices.Max(counts)
}

func lengthIn[T int | int8 | int16 | int32 | int64 | uintptr | uint8 | uint16 | uint32 | uint64](cell *T) uint64 {
	return uint64(max(*cell, 0))
}

func isShort[T any](values []T, count, fewer uint64) bool {
	return uint64(len(values))+fewer < count
}

func cutTo[T any](values []T, length uint64) []T {
	return values[:min(length, uint64(len(values)))]
}

func newResults[T any](count uint64, initial T, align uintptr) (values []T) {
	if align <= unsafe.Alignof(initial) {
		values = make([]T, count)
	} else {
		start := startOf(make([]byte, uintptr(count+1)*unsafe.Sizeof(initial)+align))
		values = unsafe.Slice((*T)(unsafe.Add(start, -uintptr(start)%align)), count)
	}
	for i := range values {
		values[i] = initial
	}
	return values
}

func alignedSlice[T any](values []T, align uintptr) []T {
	if uintptr(startOf(values))%align == 0 {
		return values
	}
	aligned := newResults(uint64(len(values)), values[0], align)
	copy(aligned, values)
	return aligned
}

func copyBack[T any](values, aligned []T) {
	copy(values, aligned)
}

var scratchPool sync.Pool

func borrowScratch() *[16]uint64 {
	if scratch, isPooled := scratchPool.Get().(*[16]uint64); isPooled {
		return scratch
	}
	return new([16]uint64)
}

func startCell[T any](cell *uint64, value T) *T {
	*cell = 0 // so that the collector is not shown an old number as a pointer
	*(*T)(unsafe.Pointer(cell)) = value
	return (*T)(unsafe.Pointer(cell))
}

func textFor(text string, isOptional bool) unsafe.Pointer {
	if isOptional && text == "" {
		return nil
	}
	if strings.IndexByte(text, 0) >= 0 {
		panic("text for C cannot hold a NUL")
	}
	return unsafe.Pointer(CString(text))
}

func textsFor(texts []string) []unsafe.Pointer {
	pointers := make([]unsafe.Pointer, len(texts))
	for i, text := range texts {
		pointers[i] = textFor(text, false)
	}
	return pointers
}

func textAt(text unsafe.Pointer) string {
	return GoString((*byte)(text))
}

func textIn(room []byte) string {
	text, _, _ := strings.Cut(string(room), "\x00")
	return text
}

// kernelArguments makes the array of addresses that a launch takes.
func kernelArguments(values []any) unsafe.Pointer {
	addresses := make([]unsafe.Pointer, len(values))
	for i, each := range values {
		value := reflect.ValueOf(each)
		switch value.Kind() {
		case reflect.Invalid, reflect.Int, reflect.Uint, reflect.String, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan:
			panic("a kernel's argument needs one of C's types, such as int32, and " + value.Kind().String() + " is none")
		}
		copied := reflect.New(value.Type())
		copied.Elem().Set(value)
		addresses[i] = copied.UnsafePointer()
	}
	return startOf(addresses)
}

// callbackEntry is an address for C that stands for one Go function after another, because purego can
// make only so many and frees none.
type callbackEntry struct {
	address uintptr
	loan    *callbackLoan
}

type callbackLoan struct {
	entry    *callbackEntry
	function reflect.Value
	isOnce   bool
}

type lentCallback[F any] struct {
	*callbackLoan
	pointer FuncPtr[F]
}

var (
	loanLock    sync.Mutex
	idleEntries = map[reflect.Type][]*callbackEntry{}
)

func (entry *callbackEntry) run(arguments []reflect.Value) []reflect.Value {
	loanLock.Lock()
	loan := entry.loan
	loanLock.Unlock()
	if loan == nil {
		panic("C called a callback after its lifetime")
	}
	if loan.isOnce {
		loan.end()
	}
	return loan.function.Call(arguments)
}

func lendCallback[F any](function F, isOnce bool) lentCallback[F] {
	loan := &callbackLoan{function: reflect.ValueOf(function), isOnce: isOnce}
	if loan.function.IsNil() {
		return lentCallback[F]{callbackLoan: loan}
	}
	loanLock.Lock()
	defer loanLock.Unlock()
	kind := loan.function.Type()
	if idle := idleEntries[kind]; len(idle) > 0 {
		loan.entry, idleEntries[kind] = idle[len(idle)-1], idle[:len(idle)-1]
	} else {
		loan.entry = &callbackEntry{}
		loan.entry.address = uintptr(NewFuncPtr(reflect.MakeFunc(kind, loan.entry.run).Interface().(F)))
	}
	loan.entry.loan = loan
	return lentCallback[F]{loan, FuncPtr[F](loan.entry.address)}
}

func (loan *callbackLoan) end() {
	loanLock.Lock()
	defer loanLock.Unlock()
	if loan.entry != nil && loan.entry.loan == loan {
		loan.entry.loan = nil
		idleEntries[loan.function.Type()] = append(idleEntries[loan.function.Type()], loan.entry)
	}
}
