//go:build ignore

// Uses owners.hpp, rightly and wrongly.
package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	. "subject/api"
)

func expect(got, wanted any) {
	if fmt.Sprint(got) != fmt.Sprint(wanted) {
		panic(fmt.Sprint("got ", got, " and wanted ", wanted))
	}
}

func expectPanic(part string, function func()) {
	if message := panicOf(function); !strings.Contains(message, part) {
		panic("wanted a panic with '" + part + "', and got '" + message + "'")
	}
}

// The test has the collector overwrite what it frees.
func collect() {
	for range 3 {
		runtime.GC()
		runtime.Gosched()
	}
}

func names() {
	pair := Pair{First: 1, First_: 2}
	expect(must(pair.Func(1, 2, 3, 4, 5)), 15)
	expect(must(Adopt(3)), 3)
	expect(must(Flip(Flag_no)), Flag_yes)
	thing := must(Thing_new(1))
	defer thing.Close()
	expect([]int32{thing.Id(), thing.Id_(), must(thing.Close_())}, []int32{-1, 1, 1})
}

func closing() {
	shelf := must(Shelf_new())
	spare, first := shelf.Spare(), must(shelf.Begin())
	second := must(first.Next())
	thing := must(second.Thing())
	closeAll(spare, first, thing, (*Thing)(nil))
	expect(must(second.Thing()).Id_(), 2)
	second.Close()
	expect(thing.Id_()+spare.Id_(), 11)
	last := must(shelf.Begin())
	closeAll(shelf, shelf)
	for _, use := range []func(){func() { shelf.Spare() }, func() { spare.Id() }, func() { thing.Id() }, func() { last.Next() }} {
		expectPanic("closed", use)
	}
	last.Close()
	expectPanic("nil", func() { Area(nil) })
	expectPanic("zero value", func() { new(Thing).Id() })
}

func owning() {
	a, b := must(Thing_new(1)), must(Bigger_new())
	expect(must(Area(b)), 12)
	expectPanic("twice", func() { Take_both(a, a) })
	loose := must(Loose_thing())
	expectPanic("does not own", func() { Take_both(a, loose) })
	expect(loose.AsBigger() == nil, true)
	expect(must(Take_both(a, b)), 3)
	expectPanic("given away", func() { b.W() })
	closeAll(a, b, loose)
	expect(Thing_live(), 1)

	loose = Adopt_(ObjectAt[Thing](AddressOf(loose)))
	check(Renumber(&loose))
	expect(loose.Id_(), 6)
	Disown(loose).Close()
	check(Delete_thing(loose))

	shared := must(Thing_new(1))
	before := shared
	check(Replace_if(false, &shared))
	expect(shared == before, true)
	expectPanic("shared_ptr", func() { Take_both(shared, nil) })
	check(Replace_if(true, &shared))
	expect(shared.Id_(), 7)
	closeAll(before, shared)

	size := NewOwned(Size{W: 2, H: 3})
	size.Get().W = 5
	expect(must(Take_size(size)), 15)
}

func memory() {
	thing := must(Thing_new(1))
	thing.SetName(strings.Repeat("n", 30))
	thing.SetSize(&Size{W: 6, H: 7})
	label := must(Label_new(strings.Repeat("ab", 20)))
	rest := must(label.Rest())
	copied := must(Thing_copy(thing))
	collect()
	expect(*thing.Size(), Size{W: 6, H: 7})
	closeAll(label, thing)
	collect()
	expect(copied.Name(), strings.Repeat("n", 30))
	expect(must(rest.Text()), strings.Repeat("ab", 20)[1:])

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for i := range 200 {
		copied.SetName(fmt.Sprintf("%100000d", i))
		must(Label_new(fmt.Sprintf("%100000d", i))).Close()
	}
	collect()
	collect()
	runtime.ReadMemStats(&after)
	expect(after.HeapAlloc < before.HeapAlloc+4<<20, true)
	closeAll(copied, rest)
}

func views() {
	caption, glossary := must(Caption_new()), must(Glossary_new())
	check(caption.Mark(strings.Repeat("t", 40), slices.Repeat([]int32{3}, 40)))
	check(glossary.Learn(strings.Repeat("w", 40)))
	var before, after runtime.MemStats
	collect()
	runtime.ReadMemStats(&before)
	for n := range 100 {
		check(caption.Show(fmt.Sprintf("%50000d", n)))
		check(glossary.Learn(fmt.Sprintf("%50000d", 0)))
		check(glossary.Forget_last())
	}
	made := must(Caption_of(strings.Repeat("m", 40)))
	collect()
	collect()
	runtime.ReadMemStats(&after)
	expect(after.HeapAlloc < before.HeapAlloc+2<<20, true)
	expect(must(caption.First()) == fmt.Sprintf("%50000d", 0), true)
	expect(must(caption.Marks()), strings.Repeat("t", 40)+"3")
	expect(must(made.Last())+must(glossary.Word(0)), strings.Repeat("m", 40)+strings.Repeat("w", 40))
	closeAll(caption, glossary, made)
}

func inheriting() {
	var isFreed atomic.Bool
	outer, numbers := must(Reader_new(nil)), slices.Repeat([]int32{7}, 100)
	runtime.AddCleanup(&numbers[0], isFreed.Store, true)
	check(outer.Wrap(must(Reader_new(&numbers[0]))))
	collect()
	collect()
	expect(isFreed.Load(), false)
	expect(must(outer.Read()), 7)
	outer.Close()
}

func items() {
	strand := must(Strand_new())
	defer strand.Close()
	strand.SetNext(must(Strand_new()))
	bead, inner := must(strand.Beads())[0], must(strand.Next().Beads())[0]
	check(bead.SetColour("red"))
	check(strand.SetBeads([]*Bead{inner, bead}))
	expect(must(must(strand.Beads())[0].Colour()), must(inner.Colour()))
	strand.SetNext(nil)
	expectPanic("replaced", func() { bead.Colour() })
	expectPanic("replaced", func() { inner.Colour() })
	shown := must(strand.Shown())[1]
	expect(must(shown.Colour()), "red")
	expectPanic("const", func() { shown.SetColour("blue") })

	necklace := must(Necklace_new())
	defer necklace.Close()
	bead, clasp := must(necklace.Beads())[0], must(necklace.GetClasp())
	check(necklace.Set_beads([]*Bead{bead, bead}))
	expectPanic("replaced", func() { bead.Colour() })
	check(clasp.SetColour("gold"))
	check(necklace.SetClasp(nil))
	expectPanic("replaced", func() { clasp.Colour() })
}

func values() {
	expect(must(Maybe_thing(false)) == nil, true)
	must(Maybe_thing(true)).Close()
	turned := must(Turn(map[string][]Size{"b": {{W: 1, H: 2}}, "a": nil}))
	expect(turned, "map[a:[] b:[{2 1}]]")
	expect(IsNullString(must(Same_text(NullString))), true)
	expect(IsNullString(must(Same_text(""))), false)
	expect(must(Counted("a\x00b", 3)), "a\x00b")
	expectPanic("NUL", func() { Same_text("a\x00b") })
}

type maker struct{ object *Maker }

func (*maker) Make(id int32) *Thing { return must(Thing_new(id)) }

func (*maker) Pass(thing *Thing) *Thing {
	thing.SetId_(thing.Id_() * 2)
	return thing
}

func (m *maker) Weight(by float32) float64 { return must(m.object.Base_weight(by)) + 1000 }

type misspelt struct{}

func (misspelt) Make(int32) *Thing      { return nil }
func (misspelt) Weight(float64) float64 { return 0 }

func callbacks() {
	own := new(maker)
	own.object = must(Maker_implement(own))
	check(Keep_maker(own.object))
	own.object.Close()
	own = nil
	collect()
	expect(must(Use_maker()), 1210.5)
	check(Keep_maker(nil))
	expectPanic("must be a func(float32) float64", func() { Maker_implement(misspelt{}) })

	var byValue, byReference *Thing
	thing := must(Thing_new(8))
	check(Show(func(a, b *Thing) { byValue, byReference = a, b; expect(a.Id_(), 8) }, thing))
	expectPanic("closed", func() { byValue.Id_() })
	expect(byReference.Id_(), 8)
	thing.Close()

	// These are more than purego could make, if each had its own callback.
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i := range int32(700) {
				expect(must(Ask(func(n int32) int32 { return n + i })), i+1)
				must(Maker_implement(new(maker))).Close()
			}
		})
	}
	group.Wait()
	expect(must(Ask(func(int32) int32 { panic("no answer") })), 0)
}

func main() {
	for _, each := range []func(){names, closing, owning, memory, views, inheriting, items, values, callbacks} {
		each()
		expect(Thing_live(), 0)
	}
	checkLeaks()
	fmt.Println("done")
}
