//go:build ignore

// Calls each function of shapes.h in its idiomatic shape.
package main

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	. "subject/api"
)

func expect(want string, got ...any) {
	if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
		panic(fmt.Sprintf("want %q, got %q", want, text))
	}
}

func show(values ...any) string {
	return strings.TrimSpace(fmt.Sprintln(values...))
}

func must[T any](value T, err error) T {
	expect("<nil>", err)
	return value
}

func panicOf(call func()) (reason any) {
	defer func() { reason = recover() }()
	call()
	return nil
}

func checkResults() {
	expect("7 <nil>", show(Sh_count(0)))
	expect("18446744073709551614 1.5 SH_BLUE {3 30} <nil>", show(Sh_several(1)))
	expect("5", Sh_number(must(Sh_open(5))))
	address, host, _ := Sh_allocate()
	expect("true true", address == 1<<40, host != nil)
	record := Sh_record{Weight: 30}
	expect("8 {0 60}", show(Sh_double(4, record)))
	steps := int32(4)
	expect("100 4 5", Sh_step(nil), Sh_step(&steps), Sh_step(&steps))
	expect("130 60", Sh_weigh(&record, nil), Sh_weigh(&record, &record))
	expect("[3 4]", Sh_pair())
	var count int32
	status := Raw.Sh_count(&count, 1)
	expect("SH_FAILED -1 0", status, count, Raw.Sh_unfreed())
}

func checkStatuses() {
	_, err := Sh_count(1)
	var failure StatusError[Sh_status]
	expect("true", errors.As(err, &failure))
	expect("SH_FAILED sh_count", failure.Status, failure.Function)
	expect("0 sh_count: SH_FAILED: it went wrong", show(Sh_count(1)))
	expect("SH_PENDING 50 <nil> SH_OK 100 <nil>", show(Sh_poll(1)), show(Sh_poll(0)))
	expect("2", Sh_number(must(Sh_create(0))))
	expect("0 sh_create: SH_FAILED: it went wrong", show(Sh_create(1)))
	expect("5 10 <nil> 0 0 sh_plain: status(1)", show(Sh_plain(5)), show(Sh_plain(1)))
	for _, failed := range []string{show(Sh_name(1)), show(Sh_label(1)), show(Sh_describe(1)), show(Sh_log(-1))} {
		expect("true", strings.HasPrefix(failed, "sh_"))
	}
}

func checkText() {
	expect("102 2", Sh_length("é", ""), Sh_length("", "ab"))
	expect("café "+strings.Repeat("x", 16), must(Sh_name(0)), must(Sh_name(-1)))
	expect("label", must(Sh_label(0)), must(Sh_label(-1)))
	expect("0 0 1000000", len(Sh_repeat(-1)), len(Sh_repeat(0)), len(Sh_repeat(1e6)))
	expect("aaa 0", must(Sh_describe(0)), Sh_unfreed())
	expect("3 0", must(Sh_total_length([]string{"a", "bc"})), must(Sh_total_length(nil)))
	expect("0 true", len(must(Sh_log(0))), must(Sh_log(1e5)) == strings.Repeat("l\n", 1e5))
	expect("text for C cannot hold a NUL", panicOf(func() { Sh_length("a\x00b", "") }))
}

func checkArrays() {
	expect("0 6 3", must(Sh_sum(nil)), must(Sh_sum([]int32{1, 2, 3})), must(Sh_add_up([]uint64{1, 2})))
	expect("[] [0 1 4] 10000", must(Sh_squares(0)), must(Sh_squares(3)), len(must(Sh_squares(1e4))))
	a, gaps := []int32{1, 2}, []int32{5}
	expect("5011 5003 0", must(Sh_dot(a, []int32{3, 4}, gaps)), must(Sh_dot(a, nil, gaps)), must(Sh_dot(nil, nil, nil)))
	reals, target := []float64{1, 2}, make([]uint16, 2)
	expect("<nil> [-1 -2]", Sh_negate(reals), reals)
	expect("<nil> [257 1] <nil>", Sh_copy(BytesOf(target), []byte{1, 1, 1, 1}, 3), target, Sh_copy(nil, nil, 0))
	expect("sh_copy: to is shorter than its count", Sh_copy(BytesOf(target), make([]byte, 8), 5))
	expect("0 sh_dot: maybe is shorter than another slice", show(Sh_dot(a, gaps, gaps)))
	expect("0 sh_dot: count cannot hold the length", show(Sh_dot(make([]int32, 256), nil, make([]int32, 255))))
	expect("[] sh_squares: squares cannot have a negative count", show(Sh_squares(-1)))
}

func checkQueries() {
	Sh_set_items(0, 0)
	expect("[] []", must(Sh_list(0)), must(Sh_info()))
	Sh_set_items(1, 2)
	expect("[{3 3} {3 4} {3 5}] [9 9 9]", must(Sh_list(0)), must(Sh_info()))
	expect("[] sh_list: SH_FAILED: it went wrong", show(Sh_list(1)))
	cursor, items := Sh_page(5)
	expect("7 [5 6]", cursor, items)
}

// There are more calls than purego has callbacks.
func checkCallbacks() {
	var sum int32
	for range 3000 {
		Sh_each(3, func(value int32) { sum += value })
		expect("true", Sh_later(func(int32) { panic("a failed call keeps no callback") }, 1) != nil)
		expect("<nil>", Sh_later(func(value int32) { sum += value }, 0))
		Sh_run_later(7)
	}
	expect("30000", sum)
}

func checkKernels() {
	runtime.GC()
	expect("1007.5", must(Sh_launch([]any{Sh_device_pointer(1000), float32(0.5), Sh_record{Weight: 9}, int16(-2)})))
	expect("0 true", must(Sh_launch(nil)), panicOf(func() { Sh_launch([]any{1}) }) != nil)
}

func main() {
	checkResults()
	checkStatuses()
	checkText()
	checkArrays()
	checkQueries()
	checkCallbacks()
	checkKernels()
	fmt.Println("done")
}
