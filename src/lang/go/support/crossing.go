package support

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// CppError is an exception from C++.
type CppError struct {
	What string
}

func (err CppError) Error() string {
	return err.What
}

// Pair is a std::pair, or an entry of a map whose keys Go cannot compare.
type Pair[A, B any] struct {
	First  A
	Second B
}

var cppNull, cppEmpty byte

// NullString is the empty string that stands for a null `const char *`.
var NullString = unsafe.String(&cppNull, 0)

// IsNullString tells a null `const char *` from one that is only empty.
func IsNullString(text string) bool {
	return len(text) == 0 && unsafe.StringData(text) == &cppNull
}

// cppFrame holds what one call needs, in either direction. Its give functions make a value's wire
// form, and its take functions do the reverse.
type cppFrame struct {
	result, failure cppValue
	kept            unsafe.Pointer

	source    *cppObject // the object that the call's results may point into
	lender    *cppLife
	made      *cppLife // of the implementation that is being built
	brief     *cppLife // of the arguments that end with a callback
	keeps     bool     // the result holds on to the memory that is lent
	isAnswer  bool     // a callback's result is being given
	isInConst bool     // the results are parts of a const object

	isRetaining   bool // C++ keeps the argument that is being given
	firstRetained int  // of the loans
	assigned      cppAssignment

	pinner   runtime.Pinner
	loans    []cppLoan
	gifts    []*cppLife
	spent    []*cppObject
	received []unsafe.Pointer
}

type cppLoan struct {
	reason  cppReason
	address unsafe.Pointer
	size    int // 0 if it is not known
}

var cppFrames = sync.Pool{New: func() any { return new(cppFrame) }}

func cppBegin() *cppFrame {
	return cppFrames.Get().(*cppFrame)
}

func (call *cppFrame) end() {
	for _, kept := range call.received {
		cppRelease(kept)
	}
	for _, object := range call.spent {
		object.close()
	}
	if call.brief != nil {
		call.brief.forget(true)
	}
	call.pinner.Unpin()
	clear(call.loans)
	*call = cppFrame{pinner: call.pinner, loans: call.loans[:0], received: call.received[:0]}
	cppFrames.Put(call)
}

// receive is for a value whose memory must be released once it has been copied.
func (call *cppFrame) receive(value cppValue) cppValue {
	if value.Kept != nil {
		call.received = append(call.received, value.Kept)
	}
	return value
}

func (call *cppFrame) thrown() error {
	return CppError{cppTakeString(call, call.receive(call.failure))}
}

// Go's memory

// cppAddressIn gives the pointer that a wire form holds, if it holds one.
func cppAddressIn[W any](wire *W) unsafe.Pointer {
	switch wire := any(wire).(type) {
	case *cppValue:
		return wire.Data
	case *unsafe.Pointer:
		return *wire
	}
	return nil
}

// cppPinIn is for a wire form that C++ reaches through other memory, which cgo wants pinned.
func cppPinIn[W any](call *cppFrame, wire *W) {
	if address := cppAddressIn(wire); address != nil {
		call.pinner.Pin(address)
	}
}

func (call *cppFrame) lend(address unsafe.Pointer) unsafe.Pointer {
	return call.lendBytes(cppReason{address: address}, address, 0)
}

func (call *cppFrame) lendBytes(reason cppReason, address unsafe.Pointer, size int) unsafe.Pointer {
	if address != nil {
		call.pinner.Pin(address)
		call.loans = append(call.loans, cppLoan{reason, address, size})
	}
	return address
}

func cppNotNil[T any](pointer *T) *T {
	if pointer == nil {
		panic("C++ needs a reference here, and was given nil")
	}
	return pointer
}

func (call *cppFrame) from(source *cppObject) {
	source.pointer()
	call.source, call.lender = source, source.anchor()
}

// inside is for a result that is part of the object.
func (call *cppFrame) inside(source *cppObject) {
	source.pointer()
	call.lender, call.isInConst = source.life, source.isConst
}

// heldText finds a copy that is kept already, so that a loop does not keep more and more.
func (call *cppFrame) heldText(text string) *cppPin {
	life, _ := call.keeper()
	cppLock.Lock()
	defer cppLock.Unlock()
	for _, reason := range [...]cppReason{{text: text}, {text: text, field: cppRetained}} {
		if pin := cmp.Or(life.memory[reason], cppForever.memory[reason]); pin != nil {
			return pin
		}
	}
	return nil
}

// Text

func cppGiveString(_ *cppFrame, text string) cppValue {
	if text == "" {
		return cppValue{Data: unsafe.Pointer(&cppEmpty)}
	}
	return cppValue{Data: unsafe.Pointer(unsafe.StringData(text)), Size: cppSize(len(text))}
}

// cppGiveView is for a string_view, which C++ may go on using.
func cppGiveView(call *cppFrame, text string) cppValue {
	if text == "" || !call.keeps && !call.isRetaining {
		return cppGiveString(call, text)
	}
	return cppValue{Data: unsafe.Pointer(cppGiveCountedText(call, text)), Size: cppSize(len(text))}
}

func cppTakeString(_ *cppFrame, value cppValue) string {
	return string(unsafe.Slice((*byte)(value.Data), value.Size))
}

// cppGiveCountedText is for a `const char *` that comes with its length.
func cppGiveCountedText(call *cppFrame, text string) *byte {
	if IsNullString(text) {
		return nil
	} else if text == "" {
		return &cppEmpty
	}
	var address unsafe.Pointer
	if call.keeps || call.isRetaining {
		if pin := call.heldText(text); pin != nil {
			address = pin.address
		}
	}
	if address == nil {
		copied := make([]byte, len(text)+1)
		copy(copied, text)
		address = unsafe.Pointer(&copied[0])
	}
	return (*byte)(call.lendBytes(cppReason{text: text}, address, len(text)))
}

func cppGiveText(call *cppFrame, text string) *byte {
	if strings.IndexByte(text, 0) >= 0 {
		panic("text for C cannot hold a NUL")
	}
	return cppGiveCountedText(call, text)
}

func cppTakeText(_ *cppFrame, text *byte) string {
	if text == nil {
		return NullString
	}
	return GoString(text)
}

// cppTakeCopiedText is for a `const char *` that the shim has copied, as an optional string.
func cppTakeCopiedText(call *cppFrame, value cppValue) string {
	if value.Size == 0 {
		return NullString
	}
	return cppTakeString(call, *(*cppValue)(value.Data))
}

// Containers

func cppGiveNumbers[T any](numbers []T) cppValue {
	return cppValue{Data: unsafe.Pointer(unsafe.SliceData(numbers)), Size: cppSize(len(numbers))}
}

func cppGiveSpan[T any](call *cppFrame, numbers []T) cppValue {
	start := unsafe.Pointer(unsafe.SliceData(numbers))
	call.lendBytes(cppReason{address: start}, start, len(numbers)*int(unsafe.Sizeof(*new(T))))
	return cppGiveNumbers(numbers)
}

func cppTakeSpan[T any](value cppValue) []T {
	if value.Size == 0 {
		return nil
	}
	return unsafe.Slice((*T)(value.Data), value.Size)
}

func cppTakeNumbers[T any](value cppValue) []T {
	return slices.Clone(cppTakeSpan[T](value))
}

func cppGiveSlice[T, W any](call *cppFrame, items []T, give func(*cppFrame, T) W) cppValue {
	wires := make([]W, len(items))
	for i, item := range items {
		wires[i] = give(call, item)
		cppPinIn(call, &wires[i])
	}
	return cppGiveNumbers(wires)
}

func cppTakeSlice[T, W any](call *cppFrame, value cppValue, take func(*cppFrame, W) T) []T {
	items := make([]T, value.Size)
	for i, wire := range cppTakeSpan[W](value) {
		items[i] = take(call, wire)
	}
	return items
}

func cppGiveMap[K comparable, V any](call *cppFrame, items map[K]V, give func(*cppFrame, Pair[K, V]) cppValue) cppValue {
	pairs := make([]Pair[K, V], 0, len(items))
	for key, value := range items {
		pairs = append(pairs, Pair[K, V]{key, value})
	}
	return cppGiveSlice(call, pairs, give)
}

func cppTakeMap[K comparable, V any](call *cppFrame, value cppValue, take func(*cppFrame, cppValue) Pair[K, V]) map[K]V {
	items := make(map[K]V, value.Size)
	for _, pair := range cppTakeSlice(call, value, take) {
		items[pair.First] = pair.Second
	}
	return items
}

func cppGiveOne[T, W any](call *cppFrame, item T, give func(*cppFrame, T) W) cppValue {
	return cppGiveSlice(call, []T{item}, give)
}

func cppGiveOptional[T, W any](call *cppFrame, item *T, give func(*cppFrame, T) W) cppValue {
	if item == nil {
		return cppValue{}
	}
	return cppGiveOne(call, *item, give)
}

func cppTakeOptional[T, W any](call *cppFrame, value cppValue, take func(*cppFrame, W) T) *T {
	if value.Size == 0 {
		return nil
	}
	item := take(call, *(*W)(value.Data))
	return &item
}

// An object is a pointer already, so nil can stand for none.
func cppGiveOptionalObject[T, W any](call *cppFrame, object *T, give func(*cppFrame, *T) W) cppValue {
	if object == nil {
		return cppValue{}
	}
	return cppGiveOne(call, object, give)
}

func cppTakeOptionalObject[T, W any](call *cppFrame, value cppValue, take func(*cppFrame, W) *T) *T {
	if value.Size == 0 {
		return nil
	}
	return take(call, *(*W)(value.Data))
}

func cppGivePair[A, B, V, W any](call *cppFrame, pair Pair[A, B], first func(*cppFrame, A) V, second func(*cppFrame, B) W) cppValue {
	both := []cppValue{cppGiveOne(call, pair.First, first), cppGiveOne(call, pair.Second, second)}
	cppPinIn(call, &both[0])
	cppPinIn(call, &both[1])
	return cppGiveNumbers(both)
}

func cppTakePair[A, B, V, W any](call *cppFrame, value cppValue, first func(*cppFrame, V) A, second func(*cppFrame, W) B) Pair[A, B] {
	both := (*[2]cppValue)(value.Data)
	return Pair[A, B]{first(call, *(*V)(both[0].Data)), second(call, *(*W)(both[1].Data))}
}

// Cells

// cppCell is an argument that C++ may replace. Its wire is nil if the argument is.
type cppCell[W any] struct {
	wire   *W
	before W // which keeps the memory that C++ is reading
}

func cppGiveCell[T, W any](call *cppFrame, place *T, give func(*cppFrame, T) W) (cell cppCell[W]) {
	if place != nil {
		wire := give(call, *place)
		cppPinIn(call, &wire)
		cell.wire, cell.before = &wire, wire
	}
	return cell
}

func cppGiveNothing[T any](*cppFrame, T) unsafe.Pointer {
	return nil
}

func cppRefill[T any](call *cppFrame, place *T, cell cppCell[cppValue], take func(*cppFrame, cppValue) T) {
	if place != nil {
		*place = take(call, call.receive(*cell.wire))
	}
}

func cppRefillOwned[T, W any](call *cppFrame, place *T, cell cppCell[W], take func(*cppFrame, W) T) {
	if place != nil {
		*place = take(call, *cell.wire)
	}
}

// An object that is still there keeps its Go value, and so its owner.
func cppRefillChanged[T, W any](call *cppFrame, place *T, cell cppCell[W], take func(*cppFrame, W) T) {
	if place == nil {
		return
	}
	if cppAddressIn(cell.wire) != cppAddressIn(&cell.before) {
		*place = take(call, *cell.wire)
	} else if share, isShared := any(cell.wire).(*cppValue); isShared {
		call.receive(*share)
	}
}

// Objects

// copyOf lets C++ copy an object. A callback cannot close the one that it returns, so that is done
// for it.
func (call *cppFrame) copyOf(object *cppObject) unsafe.Pointer {
	address := object.pointer()
	if call.isAnswer {
		call.spent = append(call.spent, object)
	}
	return address
}

// gift takes effect at handOver, once no other argument can panic.
func (call *cppFrame) gift(object *cppObject) unsafe.Pointer {
	if object == nil {
		return nil
	}
	life := object.soleOwner()
	if slices.Contains(call.gifts, life) {
		panic("the same C++ object cannot be given away twice")
	}
	call.gifts = append(call.gifts, life)
	return object.address
}

func (call *cppFrame) handOver() {
	for _, life := range call.gifts {
		call.inheritBuffers(life)
		life.leave()
	}
	call.gifts = nil
}

func (call *cppFrame) borrow(address unsafe.Pointer) unsafe.Pointer {
	if address == nil {
		return nil
	}
	return unsafe.Pointer(&cppObject{address: address, life: call.lender, isConst: call.isInConst})
}

// cppConst marks an object that C++ has given as const.
func cppConst(object unsafe.Pointer) unsafe.Pointer {
	if object != nil {
		(*cppObject)(object).isConst = true
	}
	return object
}

func (call *cppFrame) own(address unsafe.Pointer, class *cppClass) unsafe.Pointer {
	return call.ownShare(cppValue{Data: address}, class)
}

func (call *cppFrame) ownShare(value cppValue, class *cppClass) unsafe.Pointer {
	if value.Data == nil {
		return nil
	}
	life := call.made
	if life == nil {
		life = new(cppLife)
	}
	life.class, life.address, life.share, life.kept = class, value.Data, value.Kept, call.kept
	call.made, call.kept = nil, nil
	life.isOwned.Store(true)
	if class.isView {
		life.lender = call.lender
	}
	if call.keeps && (len(call.loans) > 0 || call.source != nil) {
		call.passMemoryTo(life)
	}
	return unsafe.Pointer(&cppObject{address: value.Data, life: life, isOwner: true})
}

// A copy, or a view of a view, points to what the original did.
func (call *cppFrame) passMemoryTo(life *cppLife) {
	cppLock.Lock()
	defer cppLock.Unlock()
	if source := call.source; source != nil && source.isOwner && (source.life.class.isView || source.life.class == life.class) {
		for reason, pin := range source.life.memory {
			life.hold(reason, pin)
		}
	}
	for _, loan := range call.loans {
		if older := life.memory[loan.reason]; older != nil && older.address == loan.address {
			continue
		} else if older != nil {
			loan.reason.address = loan.address
		}
		life.hold(loan.reason, cppPinned(loan.address))
	}
}

// cppTakePlain is for a struct that the shim has made with `new`.
func cppTakePlain[T any](address unsafe.Pointer, class *cppClass) T {
	defer class.destroy(address)
	return *(*T)(address)
}
