package support

import (
	"os"
	"reflect"
	"runtime"
	"strconv"
	"sync"
	"unsafe"
)

// OnCallbackPanic hears of a panic in a method or a closure that C++ has called, before C++ goes on
// with a zero. Set it before any such call.
var OnCallbackPanic = func(function string, value any) {
	stack := make([]byte, 8192)
	stack = stack[:runtime.Stack(stack, false)]
	os.Stderr.WriteString("panic in " + function + ", which C++ called: " + cppDescribe(value) + "\n\n" + string(stack) + "\n")
}

func cppDescribe(value any) string {
	switch value := value.(type) {
	case error:
		return value.Error()
	case interface{ String() string }:
		return value.String()
	case int:
		return strconv.Itoa(value)
	}
	return reflect.ValueOf(value).String()
}

// cppContext is a closure or an implementation that C++ has. C++ knows it by the address of a
// token, which holds no pointers.
type cppContext struct {
	target  any
	life    *cppLife // of an implementation
	pinner  runtime.Pinner
	answers sync.Map // for each method, the struct that its latest result refers to
}

var (
	cppContexts sync.Map // by token
	cppEntries  sync.Map // by name
	cppEntering sync.Mutex
)

// cppEntry gives C++ one address for all the objects that have a method, or all the closures of a
// type, because purego can make only so many.
func cppEntry[F any](name string, function F) FuncPtr[F] {
	if address, isMade := cppEntries.Load(name); isMade {
		return address.(FuncPtr[F])
	}
	cppEntering.Lock()
	defer cppEntering.Unlock()
	address, isMade := cppEntries.Load(name)
	if !isMade {
		address = NewFuncPtr(function)
		cppEntries.Store(name, address)
	}
	return address.(FuncPtr[F])
}

func cppRegister(context *cppContext) unsafe.Pointer {
	token := unsafe.Pointer(new(int64))
	context.pinner.Pin(token)
	cppContexts.Store(token, context)
	return token
}

func cppUnregister(token unsafe.Pointer) {
	if found, isKnown := cppContexts.LoadAndDelete(token); isKnown {
		context := found.(*cppContext)
		context.pinner.Unpin()
		if context.life != nil {
			context.life.forget(true)
		}
	}
}

func cppReleaser() FuncPtr[func(unsafe.Pointer)] {
	return cppEntry("release", cppUnregister)
}

func cppContextOf(token unsafe.Pointer) *cppContext {
	found, _ := cppContexts.Load(token)
	return found.(*cppContext)
}

func cppClosure[F any](isGiven bool, name string, function F) FuncPtr[F] {
	if !isGiven {
		return 0
	}
	return cppEntry(name, function)
}

func cppEnclose(isGiven bool, closure any) unsafe.Pointer {
	if !isGiven {
		return nil
	}
	return cppRegister(&cppContext{target: closure})
}

func (call *cppFrame) implement(methods any) unsafe.Pointer {
	call.made = &cppLife{isImplemented: true}
	return cppRegister(&cppContext{target: methods, life: call.made})
}

// cppTable starts an implementation's array of functions.
func cppTable(methods any, count int) []uintptr {
	if methods == nil {
		panic("an implementation cannot be nil")
	}
	if _, isObject := methods.(CppObject); isObject {
		panic("an implementation would inherit the methods of a C++ object; keep that in a named field")
	}
	return append(make([]uintptr, 0, count+1), uintptr(cppReleaser()))
}

// cppOverride gives 0 to leave a method to C++. One that was meant to override it and does not
// would go unnoticed, so it is refused.
func cppOverride[I, F any](methods any, name string, function F) uintptr {
	if _, hasIt := methods.(I); hasIt {
		return uintptr(cppEntry(name, function))
	}
	wanted, given := reflect.TypeFor[I]().Method(0), reflect.TypeOf(methods)
	if _, isNamed := given.MethodByName(wanted.Name); isNamed {
		panic(given.String() + "." + wanted.Name + " must be a " + wanted.Type.String() + " to override C++'s")
	}
	if _, isNamed := reflect.PointerTo(given).MethodByName(wanted.Name); isNamed {
		panic(given.String() + "." + wanted.Name + " has a pointer receiver, so pass a pointer")
	}
	return 0
}

// endCallback must itself be the deferred function, to recover.
func (call *cppFrame) endCallback(function string) {
	if value := recover(); value != nil {
		OnCallbackPanic(function, value)
	}
	call.end()
}

func (call *cppFrame) lendBriefly() {
	if call.brief == nil {
		call.brief = &cppLife{class: new(cppClass)}
	}
	call.lender = call.brief
}

func (call *cppFrame) put(sink unsafe.Pointer, value cppValue) {
	call.handOver()
	cppPut(sink, value.Data, value.Size)
}

func (call *cppFrame) putText(sink unsafe.Pointer, text string) {
	if IsNullString(text) {
		call.put(sink, cppValue{})
	} else {
		call.put(sink, cppGiveString(call, text))
	}
}

func cppStore[R, W any](call *cppFrame, result *R, wire W) {
	call.handOver()
	*(*W)(unsafe.Pointer(result)) = wire
}

// keepAnswer keeps what a method's result points to, at least until the method's next result.
func (call *cppFrame) keepAnswer(token unsafe.Pointer, method string) {
	for _, loan := range call.loans {
		cppContextOf(token).answers.Store(method, cppPinned(loan.address))
	}
}

func cppTakeCell[T any](call *cppFrame, sink unsafe.Pointer, value cppValue, take func(*cppFrame, cppValue) T) *T {
	if sink == nil {
		return nil
	}
	item := take(call, value)
	return &item
}

func cppPutCell[T any](call *cppFrame, sink unsafe.Pointer, place *T, give func(*cppFrame, T) cppValue) {
	if place != nil {
		call.put(sink, give(call, *place))
	}
}
