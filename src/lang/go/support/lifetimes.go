package support

import (
	"slices"
	"unsafe"
)

// Memory that C++ keeps

// cppRecent is the memory that one parameter of a method was given lately, in two generations.
type cppRecent struct {
	older, newer []*cppPin
	size         int // of the newer
}

// cppPinOverhead is about what one more pin costs, apart from its own bytes.
const cppPinOverhead = 256

// trimmed leaves the original whole, because a copy of the object may have it too.
func (recent *cppRecent) trimmed(words []uintptr) *cppRecent {
	older := slices.Clone(recent.newer)
	for _, pin := range recent.older {
		isInside := func(word uintptr) bool { return word-uintptr(pin.address) <= uintptr(pin.size) }
		if slices.ContainsFunc(words, isInside) {
			older = append(older, pin)
		}
	}
	return &cppRecent{older: older}
}

// keeper is the life that holds what the call's object is given, and that object's address.
func (call *cppFrame) keeper() (*cppLife, unsafe.Pointer) {
	if call.source == nil {
		return &cppForever, nil
	}
	life := call.source.life
	if life != nil && life.isLoan {
		life = life.lender
	}
	if life == nil || (!call.source.isOwner && life.class.isView) {
		life = &cppForever
	}
	return life, call.source.address
}

// startRetaining comes before the conversion of an argument that C++ keeps, and one of the next
// three after it.
func (call *cppFrame) startRetaining() {
	call.isRetaining, call.firstRetained = true, len(call.loans)
}

func (call *cppFrame) retained() []cppLoan {
	call.isRetaining = false
	return call.loans[call.firstRetained:]
}

// retain keeps the argument for as long as the call's object, or else for good.
func (call *cppFrame) retain() {
	life, _ := call.keeper()
	cppLock.Lock()
	defer cppLock.Unlock()
	for _, loan := range call.retained() {
		loan.reason.field = cppRetained
		if older := life.memory[loan.reason]; older != nil && older.address == loan.address {
			continue
		} else if older != nil {
			loan.reason.address = loan.address
		}
		life.hold(loan.reason, cppPinned(loan.address))
	}
}

// retainInField replaces what the same element of the same field had, once the call has been made.
func (call *cppFrame) retainInField(field string, index int) {
	pin := &cppPin{recent: new(cppRecent)}
	pin.recent.add(call.retained())
	life, owner := call.keeper()
	call.assigned = cppAssignment{life, cppReason{field: field, address: owner, index: index}, pin}
}

type cppAssignment struct {
	life   *cppLife
	reason cppReason
	pin    *cppPin
}

// assign is for a call that has been made. If C++ threw, the field may still have its old value.
func (call *cppFrame) assign() {
	cppLock.Lock()
	defer cppLock.Unlock()
	field := call.assigned
	if older := field.life.memory[field.reason]; older != nil && call.failure.Data != nil {
		field.pin.recent.older = []*cppPin{older}
	}
	field.life.hold(field.reason, field.pin)
}

// retainRecent keeps the argument until it has been followed by so many bytes, and no word of the
// object points into it.
func (call *cppFrame) retainRecent(method string, position, mostBytes int, objectSize uintptr) {
	life, owner := call.keeper()
	reason := cppReason{field: method, address: owner, index: position}
	cppLock.Lock()
	defer cppLock.Unlock()
	if pin := life.memory[reason]; pin == nil {
		life.hold(reason, &cppPin{recent: new(cppRecent)})
	} else if pin.recent.size >= mostBytes {
		words := unsafe.Slice((*uintptr)(owner), objectSize/unsafe.Sizeof(owner))
		life.hold(reason, &cppPin{recent: pin.recent.trimmed(words)})
	}
	life.memory[reason].recent.add(call.retained())
}

func (recent *cppRecent) add(loans []cppLoan) {
	for _, loan := range loans {
		pin := cppPinned(loan.address)
		pin.size = loan.size
		recent.newer, recent.size = append(recent.newer, pin), recent.size+cppPinOverhead+loan.size
	}
}

// inheritBuffers is for an object that is given away. What it was made from lasts as long as the
// object that takes it, or else for good.
func (call *cppFrame) inheritBuffers(gift *cppLife) {
	heir, _ := call.keeper()
	cppLock.Lock()
	defer cppLock.Unlock()
	for reason, pin := range gift.memory {
		if reason.text+reason.field != "" || gift.isImplemented {
			continue
		} else if call.keeps && call.source == nil {
			call.lendBytes(reason, pin.address, pin.size)
		} else {
			heir.hold(reason, pin)
		}
	}
}

// The items of fields

// cppItemsOf is the life that has the loans of an object's fields. The object is nil for variables.
func cppItemsOf(object *cppObject) *cppLife {
	if object == nil || object.life == nil {
		return &cppForever
	}
	return object.life
}

// lendItems gives the results a life of their own, which ends when their field is assigned to.
func (call *cppFrame) lendItems(object *cppObject, place uint64) {
	owner := cppItemsOf(object)
	cppLock.Lock()
	defer cppLock.Unlock()
	if owner.items == nil {
		owner.items = map[uint64]*cppLife{}
	}
	if owner.items[place] == nil {
		loan := &cppLife{isLoan: true, lender: owner}
		// It skips the loans above it, so that walking a linked list builds no chain to check.
		if owner.isLoan {
			loan.lender = owner.lender
		} else if owner == &cppForever {
			loan.lender = nil
		}
		owner.items[place] = loan
	}
	call.lender = owner.items[place]
}

func cppEndItems(object *cppObject, start, size uint64) {
	items := cppItemsOf(object)
	cppLock.Lock()
	defer cppLock.Unlock()
	var ended []*cppLife
	end := func(place uint64) {
		if loan := items.items[place]; loan != nil && place-start < size {
			ended = append(ended, loan)
			delete(items.items, place)
		}
	}
	if size < uint64(len(items.items)) {
		for offset := range size {
			end(start + offset)
		}
	} else {
		for place := range items.items {
			end(place)
		}
	}
	for i := 0; i < len(ended); i++ {
		ended[i].isClosed.Store(true)
		for _, inner := range ended[i].items {
			ended = append(ended, inner)
		}
	}
}
