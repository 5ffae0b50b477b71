package main

import (
	"fmt"

	. "subject/gadget"
)

func bit(value bool) int {
	if value {
		return 1
	}
	return 0
}

func main() {
	one, two := Gadget_open(1), Gadget_open(2)
	first, second := LoadDeviceTable(one), LoadDeviceTable(two)
	fmt.Println("each device has its own:", first.Gadget_scale_ext(one, 2), second.Gadget_scale_ext(two, 2))
	fmt.Println("exported too:", Gadget_id(two), second.Gadget_id(two))
	point := second.Gadget_mirror_ext(two, Gadget_point{X: 1.5, Y: 2.5, Tag: 40})
	fmt.Println("record:", point.X, point.Y, point.Tag)
	fmt.Println("has:", bit(first.Has("gadget_count_ext")), bit(second.Has("gadget_count_ext")),
		bit(first.Has("")), bit(first.AddressOf("gadget_id") == second.AddressOf("gadget_id")))
	fmt.Println("missing status:", first.Gadget_reset_ext(one), second.Gadget_reset_ext(two))
	found := LoadFoundTable()
	fmt.Println("stored by the resolver:", found.Gadget_count_ext(one), found.Gadget_reset_ext(one))

	root := LoadRootTable()
	api := LoadApiTable(root, uint32(GADGET_VERSION))
	fmt.Println("returned:", api.Subtract(8, 3), api.Load(), api.Later())
	fmt.Println("too new:", bit(LoadApiTable(root, 4) == nil))
	slots, status := LoadSlotTable(5)
	fmt.Println("filled:", status, slots.Gadget_halve(3))
	slots, status = LoadSlotTable(6)
	fmt.Println("refused:", status, bit(slots.Has("gadget_halve")))

	fmt.Println("successes:", bit(GadgetIsSuccess(0)), bit(GadgetErr(1) == nil), bit(GadgetIsSuccess(-1)))
	fmt.Println("names:", GadgetErr(-1), bit(GadgetStatusName(3) == ""))
	if first.Gadget_sum_ext(one, 2, 30, 12) == 42 {
		second.Gadget_count_ext(two)
	}
}
