package support

import (
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

// CppObject is a pointer to any class that is not a plain struct.
type CppObject interface {
	Close() error
	cpp() *cppObject
	cppClass() *cppClass
}

// cppObject is all that a class's struct holds.
type cppObject struct {
	address unsafe.Pointer
	life    *cppLife // of this object, or of the one that it is borrowed from; nil if unknown
	isOwner bool     // the life is this object's, even if a cast has changed its address
	isConst bool
}

type cppClass struct {
	destroy func(unsafe.Pointer)
	share   func(unsafe.Pointer) unsafe.Pointer
	isView  bool
}

// cppLife is what is known of an object that Go has owned. No finalizer ends it, because C++ may
// still hold the object, and its destructor may need a certain thread.
type cppLife struct {
	class   *cppClass
	address unsafe.Pointer // as that class
	kept    unsafe.Pointer // C++'s copies of the arguments that it was made from
	lender  *cppLife       // what a view points into
	// An implementation hears of its own destruction, so it stays usable while C++ owns it.
	isImplemented     bool
	isLoan            bool // it is that of a field's items, and has no class
	isOwned, isClosed atomic.Bool

	// cppLock guards these.
	share  unsafe.Pointer
	memory map[cppReason]*cppPin
	items  map[uint64]*cppLife // the loans of its fields, by address
}

// cppReason says why C++ may be holding some of Go's memory. Memory that is kept for the same
// reason as before replaces that.
type cppReason struct {
	text, field string
	address     unsafe.Pointer
	index       int
}

// cppRetained is the field in the reason for an argument that is never replaced.
const cppRetained = "retained"

// cppPin keeps memory in place for as long as it can itself be reached.
type cppPin struct {
	address unsafe.Pointer
	size    int
	recent  *cppRecent // in place of those two
}

var (
	cppLock sync.Mutex
	// Go may drop an object that C++ still uses, so the lives that hold memory are listed.
	cppHolders = map[*cppLife]bool{}
	cppForever cppLife
)

func cppPinned(address unsafe.Pointer) *cppPin {
	pin, pinner := &cppPin{address: address}, new(runtime.Pinner)
	pinner.Pin(address)
	runtime.AddCleanup(pin, (*runtime.Pinner).Unpin, pinner)
	return pin
}

// hold needs cppLock.
func (life *cppLife) hold(reason cppReason, pin *cppPin) {
	if life.memory == nil {
		life.memory, cppHolders[life] = map[cppReason]*cppPin{}, true
	}
	life.memory[reason] = pin
}

// forget is for a life that is over. If the object may live on in C++, its text and its fields stay.
// Any other memory is for inheritBuffers.
func (life *cppLife) forget(isDestroyed bool) {
	life.isOwned.Store(false)
	life.isClosed.Store(true)
	cppLock.Lock()
	defer cppLock.Unlock()
	for reason, pin := range life.memory {
		if older := cppForever.memory[reason]; isDestroyed || reason.text+reason.field == "" {
			continue
		} else if older != nil && reason.text != "" {
			reason.address = pin.address
		}
		cppForever.hold(reason, pin)
	}
	life.memory = nil
	delete(cppHolders, life)
}

// leave is for an object that is now C++'s.
func (life *cppLife) leave() {
	life.isOwned.Store(false)
	if !life.isImplemented {
		life.forget(false)
	}
}

func (object *cppObject) close() error {
	if object == nil || !object.isOwner || !object.life.isOwned.CompareAndSwap(true, false) {
		return nil
	}
	life := object.life
	cppLock.Lock()
	share, memory := life.share, life.memory
	cppLock.Unlock()
	if share != nil {
		life.leave()
		cppRelease(share)
		return nil
	}
	life.class.destroy(life.address)
	runtime.KeepAlive(memory)
	life.forget(true)
	if life.kept != nil {
		cppRelease(life.kept)
	}
	return nil
}

func (object *cppObject) isUsable() bool {
	for life := object.life; life != nil; life = life.lender {
		if life.isClosed.Load() {
			return false
		}
	}
	return object.address != nil
}

func (object *cppObject) pointer() unsafe.Pointer {
	if object == nil || object.address == nil {
		panic("C++ needs an object here, and was given nil or a zero value")
	}
	if !object.isUsable() {
		panic("this C++ object, or the one that it came from, was closed, replaced or given away")
	}
	return object.address
}

func (object *cppObject) pointerOrNil() unsafe.Pointer {
	if object == nil {
		return nil
	}
	return object.pointer()
}

// changed is for an object that C++ may change. It keeps nil.
func (object *cppObject) changed() *cppObject {
	if object != nil && object.isConst {
		panic("this C++ object is const, and the call may change it")
	}
	return object
}

// madeBy is for calling a method as the base class has it.
func (object *cppObject) madeBy(implementation *cppClass) unsafe.Pointer {
	address := object.pointer()
	if !object.isOwner || object.life.class != implementation {
		panic("a base method needs an object that its class's _implement function made")
	}
	return address
}

func (object *cppObject) cast(convert func(unsafe.Pointer) unsafe.Pointer) unsafe.Pointer {
	if object == nil {
		return nil
	}
	address := convert(object.pointer())
	if address == nil {
		return nil
	}
	return unsafe.Pointer(&cppObject{address, object.life, object.isOwner, object.isConst})
}

// anchor is the life that ends what a method lends. An iterator only passes on its container's.
func (object *cppObject) anchor() *cppLife {
	if object.isOwner && object.life.class.isView && object.life.kept == nil {
		return object.life.lender
	}
	return object.life
}

func (object *cppObject) owner() *cppLife {
	object.pointer()
	if !object.isOwner || !object.life.isOwned.Load() {
		panic("Go does not own this C++ object; if it should, call Adopt first")
	}
	return object.life
}

func (object *cppObject) soleOwner() *cppLife {
	life := object.owner()
	cppLock.Lock()
	defer cppLock.Unlock()
	if life.share != nil {
		panic("this C++ object is in a shared_ptr, so it cannot be given away")
	}
	return life
}

// shared moves the object into a shared_ptr, unless it is in one.
func (object *cppObject) shared() cppValue {
	if object == nil {
		return cppValue{}
	}
	life := object.owner()
	cppLock.Lock()
	defer cppLock.Unlock()
	if life.share == nil && life.class.share == nil {
		panic("this C++ object's class cannot be put in a shared_ptr")
	} else if life.share == nil {
		life.share = life.class.share(life.address)
	}
	return cppValue{Data: object.address, Kept: life.share}
}

// AddressOf returns where the object is in C++, or nil for nil.
func AddressOf(object CppObject) unsafe.Pointer {
	return object.cpp().pointerOrNil()
}

// ObjectAt borrows the object at an address, as in ObjectAt[Table](address). It gives nil for nil.
func ObjectAt[T any, P interface {
	*T
	CppObject
}](address unsafe.Pointer) P {
	if address == nil {
		return nil
	}
	return (*T)(unsafe.Pointer(&cppObject{address: address}))
}

// Adopt makes Go the owner of a borrowed object, so that Close destroys it. It returns the object.
func Adopt[P CppObject](object P) P {
	inner, class := object.cpp(), object.cppClass()
	if inner == nil {
		return object
	}
	address := inner.pointer()
	if !inner.isOwner && class.destroy == nil {
		panic("C++ does not let this class be destroyed from outside")
	} else if !inner.isOwner {
		inner.life, inner.isOwner = &cppLife{class: class, address: address}, true
	}
	inner.life.isOwned.Store(true)
	return object
}

// Disown leaves an object for C++ to destroy. It returns the object, which is now borrowed.
func Disown[P CppObject](object P) P {
	if inner := object.cpp(); inner != nil {
		inner.soleOwner().isOwned.Store(false)
	}
	return object
}

// Owned is a plain struct in C++'s memory, as in a unique_ptr or a shared_ptr.
type Owned[T any] struct{ object cppObject }

type cppPlain interface{ cppClass() *cppClass }

// NewOwned copies a plain struct into C++'s memory.
func NewOwned[T any, P interface {
	*T
	cppCopy() unsafe.Pointer
}](value T) *Owned[T] {
	return Adopt(ObjectAt[Owned[T]](P(&value).cppCopy()))
}

// Get returns the struct, which lasts until Close.
func (owned *Owned[T]) Get() *T {
	return (*T)(owned.cpp().pointer())
}

// Close destroys the struct if Go owns it. The error is always nil.
func (owned *Owned[T]) Close() error {
	return owned.cpp().close()
}

func (owned *Owned[T]) cpp() *cppObject {
	return (*cppObject)(unsafe.Pointer(owned))
}

func (*Owned[T]) cppClass() *cppClass {
	return any((*T)(nil)).(cppPlain).cppClass()
}
