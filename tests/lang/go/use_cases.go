//go:build ignore

// Prints what the C++ programs of tests/support/shim/cases print.
package main

import (
	"fmt"
	"strconv"
	"unsafe"

	. "subject/api"
)

func number(is bool) int {
	if is {
		return 1
	}
	return 0
}

func byValue() {
	fmt.Println("plain", must(Twice(must(Plain_new(21)))).V)
	handle := must(Make_handle(7))
	fmt.Println("return", handle.V())
	fmt.Println("pass", must(Read_handle(handle)))
	holder := must(Holder_from_fields(handle))
	fmt.Println("member", must(Read_holder(holder)))
	closeAll(holder, handle)
	fmt.Println("live", must(Live_handles()))
}

func owners() {
	first := must(Ft_new_res(1))
	var opened *Ft_Res
	must(Ft_open_res(2, &opened))
	all := must(Ft_many_res(3))
	check(first.SetLabel("first"))
	fmt.Println("owned", must(first.Id()), must(opened.Id()), must(all[2].Id()), must(first.Label()), must(Ft_Res_live()))
	closeAll(first, opened, all[0], all[1], all[2])

	shared := must(Ft_share_res(9))
	check(Ft_keep_res(shared))
	shared.Close()
	fmt.Print("shared ", must(Ft_kept_id()), must(Ft_Res_live()))
	tagged := must(Ft_Tagged_new())
	check(Ft_keep_res(tagged))
	tagged.Close()
	fmt.Print(" ", must(Ft_kept_id()), must(Ft_Res_live()))
	check(Ft_keep_res(nil))
	fmt.Println("", must(Ft_Res_live()))
}

func standardTypes() {
	check(Ft_store(func(x float64) string { return strconv.Itoa(int(x * 2)) }))
	applied := must(Ft_apply(func(n int32, text string) int32 { return n * int32(len(text)) }, 5))
	fmt.Print("closures ", applied, " ", must(Ft_call_stored(2.5)))
	check(Ft_store(nil))
	adder := must(Ft_adder(2))
	defer adder.Close()
	fmt.Println("", must(Ft_call_stored(0)), must(adder.Op_call(3)))

	pair := must(Ft_split("7up"))
	fmt.Println("containers", pair.First, pair.Second, must(Ft_words("a bc d"))[1],
		must(Ft_count_letters([][]string{{"ab", "c"}, {}, {"def"}})),
		*must(Ft_first_of(&[]string{"x", "yz"})), number(must(Ft_first_of(nil)) != nil))
	text, numbers := "hi", []int32{1}
	check(Ft_append(&text, &numbers))
	check(Ft_twice_each(numbers))
	fmt.Println("replaced", text, numbers[0], numbers[1])
	fmt.Println("binary", len(must(Ft_binary())), must(Ft_binary())[2])
}

func members() {
	p := Ft_Point{X: 1, Y: 2}
	must(p.Op_add_assign(&Ft_Point{X: 1, Y: 1}))
	check(p.Op_index_assign(1, 5))
	doubled := must(p.Op_rmul(2))
	sum := must(doubled.Op_add(&p))
	q := must(sum.Op_neg())
	fmt.Println("operators", q.X, must(q.Op_index(1)), number(must(p.Op_eq(&Ft_Point{X: 2, Y: 5}))),
		number(must(new(Ft_Point).Op_bool())), must(Ft_sum_x(&[]Ft_Point{p, q}[0], 2)))

	canvas := must(Ft_Canvas_new())
	canvas.Origin().Y = 8
	check(canvas.SetGrid(3, 9))
	canvas.SetColour(Ft_green)
	fmt.Println("fields", canvas.Origin().Y, must(canvas.Grid(3)), must(canvas.Grid(5)), int(canvas.Colour()),
		canvas.Title(), canvas.Flag(), Ft_Canvas_made(), must(canvas.Type(5, 3)), must(canvas.Close_()))
	both := must(Ft_Both_new())
	both.SetTop(6)
	fmt.Println("diamond", must(Ft_top_of(both)), both.Left(), both.Right(), must(both.Who()), must(Ft_as_top(both)).AsBoth().Both())
	view := must(Ft_View_new(fmt.Sprintf("%40s", "")))
	fmt.Println("view", len(must(view.Text())), must(Ft_view_size(view)))
	closeAll(canvas, both, view)
}

type mine struct{}

func (mine) Name() string                          { return "mine" }
func (mine) Work(input string, at Ft_Point) string { return input + strconv.Itoa(int(at.Y)) }
func (mine) Shorten(text *string)                  { *text = (*text)[1:] }

func features() {
	SetFt_verbosity(Ft_verbosity() + 1)
	fmt.Println("constants", FEATURES_NAME, FEATURES_LIMIT, Ft_ratio, int(Ft_green), Ft_verbosity())
	_, fromFunction := Ft_checked(-1)
	_, fromConstructor := Ft_Res_new(-1)
	fmt.Println("throw", fromFunction.(CppError).What, fromConstructor, must(Ft_checked_text(3)))
	owners()
	standardTypes()
	members()
	worker := must(Ft_Worker_implement(mine{}))
	defer worker.Close()
	fmt.Println("thread", must(Ft_run_on_thread(worker)))
}

type logger struct{}

func (logger) Log(severity ILogger_Severity, message string) {
	fmt.Println("log", int(severity), message)
}

type sink struct{}

func (sink) Put_int(int32) int32      { return 1 }
func (sink) Put_double(float64) int32 { return 2 }

func interfaces() {
	log := must(ILogger_implement(logger{}))
	defer log.Close()
	fmt.Println("level", must(Run_logger(log)))
	given := must(ISink_implement(sink{}))
	drained := must(Drain_and_delete(given))
	if panicOf(func() { given.Put_int(0) }) != "" {
		fmt.Println("deleted")
	}
	given.Close()
	fmt.Println("sink", drained)
}

func inlines() {
	counter := must(Counter_new())
	defer counter.Close()
	fmt.Println("implicit", must(counter.Outlined()))
	check(counter.Add(2))
	fmt.Println("inline", must(counter.Get()), must(Peek(counter)), must(Square_(6)))
	check(Bump_slot())
	fmt.Println("slot", *must(Shared_slot()))
}

func namespaces() {
	fmt.Println("version", must(Sdk_version()), must(Sdk_v1_version()))
	fmt.Println("open", must(Sdk_io_open_Mode_Kind(Sdk_io_File_Mode{Bits: 5}, Sdk_io_File_Kind_binary)), must(Sdk_io_open_int(5)))
	fmt.Println("tagged", must(Sdk_tagged()))
}

func overloads() {
	fmt.Println("pick", must(Pick_int(0)), must(Pick_long(0)), must(Pick_long_long(0)), must(Pick_double(0)), must(Pick_const_char_ptr("")))
	fmt.Println("pick1", must(Pick1(0)))
	fmt.Println("defaults", must(Scale_int(2)), must(Ticket_void()), must(Ticket_void()))
	cell := Cell{V: 10}
	fmt.Println("qualifiers", must(cell.Get()), must(cell.Get_const()), must(cell.Get_rvalue()))
}

func stdTypes() {
	greeting := must(Greet("bob"))
	fmt.Println("string", greeting, must(Length(greeting)))
	fmt.Println("view", must(View_length("abcd")))
	fmt.Println("vector_span", must(Sum(must(Iota(4)))))
	fmt.Println("unique", must(Consume(must(Make_node(8)))))
	fmt.Println("optional", *must(Parse(3)), number(must(Parse(-1)) != nil), *must(Half(5)))
}

func templates() {
	box, flags, vector := must(Make_box(4)), must(Make_flags()), must(Make_vec())
	fmt.Println("field", box.Value)
	fmt.Println("members", must(box.Twice()), must((&LazyInt{V: 6}).Good()), must(Biggest(2, 9)))
	fmt.Println("special", unsafe.Sizeof(flags), must(flags.Twice()))
	fmt.Println("vec", must(vector.Sum()), must(Total(Vec3f{At: [3]float32{1, 2, 4}})))
}

func virtuals() {
	shape := must(Make_shape())
	fmt.Println("dispatch", must(shape.Sides()))
	shape.Close()
	fmt.Println("delete", must(Squares_destroyed()))
	square := must(Make_square())
	named := square.AsNamed()
	fmt.Println("second_base", must(named.Read_tag()), uintptr(AddressOf(named))-uintptr(AddressOf(square)))
	fmt.Println("covariant", must(named.Self()).Tag())
	named.Close()
}

func main() {
	for _, each := range []func(){byValue, features, interfaces, inlines, namespaces, overloads, stdTypes, templates, virtuals} {
		each()
	}
	checkLeaks()
}
