//go:build ignore

// What the harness's facts are asked with. Reflection finds each member, as a field or as methods.
package main

import (
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

func bytesOf(value reflect.Value) []byte {
	return unsafe.Slice((*byte)(value.Addr().UnsafePointer()), value.Type().Size())
}

func addressable(value reflect.Value) reflect.Value {
	copied := reflect.New(value.Type()).Elem()
	copied.Set(value)
	return copied
}

func filled[T any](record *T, fill byte) *T {
	for i := range bytesOf(reflect.ValueOf(record).Elem()) {
		bytesOf(reflect.ValueOf(record).Elem())[i] = fill
	}
	return record
}

// part returns a member or an element, and a function that writes changes to it back.
func part(whole reflect.Value, step any) (reflect.Value, func()) {
	name, isMember := step.(string)
	if !isMember {
		if whole.Kind() != reflect.Array { // the first element of an array of unknown length
			whole = reflect.SliceAt(whole.Type(), whole.Addr().UnsafePointer(), step.(int)+1)
		}
		return whole.Index(step.(int)), func() {}
	}
	name = strings.ToUpper(name[:1]) + name[1:]
	getter := whole.Addr().MethodByName(name)
	if !getter.IsValid() {
		return whole.FieldByName(name), func() {}
	}
	got, setter := getter.Call(nil)[0], whole.Addr().MethodByName("Set"+name)
	if !setter.IsValid() || setter.Type().In(0) != got.Type() {
		return got.Elem(), func() {}
	}
	got = addressable(got)
	return got, func() { setter.Call([]reflect.Value{got}) }
}

func get(record any, path ...any) any {
	value := reflect.ValueOf(record).Elem()
	for _, step := range path {
		value, _ = part(value, step)
	}
	return value.Interface()
}

func set(record any, number any, path ...any) {
	var change func(place reflect.Value, path []any)
	change = func(place reflect.Value, path []any) {
		if len(path) > 0 {
			inner, writeBack := part(place, path[0])
			change(inner, path[1:])
			writeBack()
		} else if number == nil {
			place.SetZero()
		} else if place.Kind() == reflect.Bool {
			place.SetBool(!reflect.ValueOf(number).IsZero())
		} else {
			place.Set(reflect.ValueOf(number).Convert(place.Type()))
		}
	}
	change(reflect.ValueOf(record).Elem(), path)
}

// offsetOf finds a member that has only a setter by the first byte that the setter changes.
func offsetOf(record any, name string) int {
	whole := reflect.ValueOf(record).Elem()
	member, writeBack := part(whole, name)
	offset := int(member.Addr().Pointer() - whole.Addr().Pointer())
	if getter := whole.Addr().MethodByName(strings.ToUpper(name[:1]) + name[1:]); !getter.IsValid() || getter.Type().Out(0) != member.Type() {
		return offset
	}
	// High, so that a pointer is not one that Go's runtime objects to.
	for i := range bytesOf(member) {
		bytesOf(member)[i] = 0x7f
	}
	writeBack()
	return slices.Index(bytesOf(whole), 0x7f)
}

func show_integer(value any) {
	switch number := reflect.ValueOf(value); {
	case number.CanInt():
		fmt.Println(number.Int())
	case number.CanUint():
		fmt.Println(number.Uint())
	case number.Kind() == reflect.Bool:
		fmt.Println(map[bool]int{true: 1}[number.Bool()])
	default:
		fmt.Println(number.Pointer())
	}
}

func show_float(value any) {
	fmt.Println(reflect.ValueOf(value).Float())
}

func show_bytes(value any) {
	if text, isText := value.(string); isText {
		fmt.Printf("%x00\n", text)
	} else if record, isRecord := value.([]byte); isRecord {
		fmt.Printf("%x\n", record)
	} else {
		fmt.Println(hex.EncodeToString(bytesOf(addressable(reflect.ValueOf(value)))))
	}
}

// asChar undoes the reading of an array of char as bytes.
func asChar(value any) any {
	if unit, isByte := value.(byte); isByte {
		return int8(unit)
	}
	return value
}

func hasType[T any](value any) bool {
	_, is := value.(T)
	return is
}

func copyOf[T any](value T) *T {
	return &value
}
