package support

import (
	"errors"
	"slices"
	"strings"
)

// cTable is what every function table holds. Its slots may be the library's own struct, which is
// read only where it is used, because an older one may be shorter.
type cTable struct {
	names   []string
	slots   []uintptr
	symbols []cSymbol
}

// newTable takes the C name of what is in each slot, separated by commas.
func newTable(names string, slots []uintptr) cTable {
	return cTable{strings.Split(names, ","), slots, make([]cSymbol, len(slots))}
}

// finds reports whether the slot holds an address, and makes its symbol ready to call.
func (table *cTable) finds(slot int) bool {
	found := &table.symbols[slot].found
	if found.Load() == 0 {
		found.Store(table.slots[slot])
	}
	return found.Load() != 0
}

func (table *cTable) addressOf(name string) uintptr {
	if slot := slices.Index(table.names, name); slot >= 0 && name != "" {
		return table.slots[slot]
	}
	return 0
}

// A parameter may hide make or panic, so generated functions call these two.

func emptySlots(count int) []uintptr {
	return make([]uintptr, count)
}

func failMissing(message string) {
	panic(errors.New(message))
}
