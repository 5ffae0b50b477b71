package support

import (
	"math"
	"reflect"
	"strconv"
	"unsafe"
)

// variadicWords holds the unnamed arguments of a call, each where C would have put it.
type variadicWords struct {
	floats [8]float64
	words  [32]uintptr // the free integer registers, and then the stack

	usedFloats, usedRegisters, nextOnStack int
	floatCount, registerCount, wordCount   int
	pointers                               []unsafe.Pointer // so that they stay alive and in place
}

// placeVariadic is given what the named parameters leave free, by the platform's rules.
func placeVariadic(values []any, floats, words, inRegisters, firstOnStack int) *variadicWords {
	rest := &variadicWords{floatCount: floats, wordCount: words, registerCount: inRegisters, nextOnStack: firstOnStack}
	for _, each := range values {
		switch value := reflect.ValueOf(each); value.Kind() {
		case reflect.Invalid:
			rest.addWord(0)
		case reflect.Bool:
			rest.addWord(wordOfBool(value.Bool()))
		case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
			rest.addInteger(uint64(value.Int()), value.Type().Size())
		case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
			rest.addInteger(value.Uint(), value.Type().Size())
		case reflect.Float32, reflect.Float64:
			rest.addFloat(value.Float())
		case reflect.Pointer, reflect.UnsafePointer:
			rest.addPointer(value.UnsafePointer())
		case reflect.String:
			rest.addPointer(unsafe.Pointer(CString(value.String())))
		default:
			panic("a variadic C function takes numbers, pointers and strings, not " + value.Type().String())
		}
	}
	return rest
}

func (rest *variadicWords) addToStack(word uintptr) {
	if rest.nextOnStack == rest.wordCount {
		panic("a variadic call cannot pass more than " + strconv.Itoa(len(rest.words)) + " words")
	}
	rest.words[rest.nextOnStack] = word
	rest.nextOnStack++
}

func (rest *variadicWords) addWord(word uintptr) {
	if rest.usedRegisters == rest.registerCount {
		rest.addToStack(word)
		return
	}
	rest.words[rest.usedRegisters] = word
	rest.usedRegisters++
}

func (rest *variadicWords) addInteger(bits uint64, size uintptr) {
	rest.addWord(uintptr(bits))
	if size > unsafe.Sizeof(size) {
		rest.addWord(uintptr(bits >> 32))
	}
}

func (rest *variadicWords) addPointer(pointer unsafe.Pointer) {
	rest.pointers = append(rest.pointers, pointer)
	rest.addWord(uintptr(pointer))
}

func (rest *variadicWords) addFloat(value float64) {
	if rest.usedFloats < rest.floatCount {
		rest.floats[rest.usedFloats] = value
		rest.usedFloats++
		return
	}
	bits := math.Float64bits(value)
	rest.addToStack(uintptr(bits))
	if unsafe.Sizeof(uintptr(0)) < unsafe.Sizeof(value) {
		rest.addToStack(uintptr(bits >> 32))
	}
}

// refuseFloats is for x86-64, where a function finds its floats only if the caller sets %al.
func (rest *variadicWords) refuseFloats(symbol *cSymbol) {
	if rest.usedFloats > 0 {
		panic("purego cannot pass a float to the variadic '" + symbol.name + "'; generate with --compiled, and build with cgo")
	}
}
