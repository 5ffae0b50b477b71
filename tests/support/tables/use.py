import gadget as g


def raises(status: int) -> str:
    try:
        g.check(status)
    except g.StatusError as error:
        return str(error)
    return ""


one, two = g.gadget_open(1), g.gadget_open(2)
first, second = g.DeviceTable.load(one), g.DeviceTable.load(two)
scaled = first.gadget_scale_ext(one, 2), second.gadget_scale_ext(device=two, amount=2)
print("each device has its own:", *scaled)
print("exported too:", g.gadget_id(two), second.gadget_id(two))
point = second.gadget_mirror_ext(two, g.gadget_point(1.5, 2.5, 40))
print("record:", point.x, point.y, point.tag)
is_same = first.address_of("gadget_id") == second.address_of("gadget_id")
has = first.has("gadget_count_ext"), second.has("gadget_count_ext"), first.has(""), is_same
print("has:", *map(int, has))
print("missing status:", first.gadget_reset_ext(one), second.gadget_reset_ext(two))
found = g.FoundTable.load()
print("stored by the resolver:", found.gadget_count_ext(one), found.gadget_reset_ext(one))

root = g.RootTable.load()
assert root
api = g.ApiTable.load_(root, g.GADGET_VERSION)
assert api
print("returned:", api.subtract(subtrahend=3, minuend=8), api.load(), api.later())
print("too new:", int(g.ApiTable.load_(root, 4) is None))
slots, status = g.SlotTable.load(5)
print("filled:", status, slots.gadget_halve(whole=3))
assert slots.gadget_halve.__doc__ == "Halves a number."
slots, status = g.SlotTable.load(6)
print("refused:", status, int(slots.has("gadget_halve")))

print("successes:", *map(int, (g.gadget_is_success(0), not raises(1), g.gadget_is_success(-1))))
print("names:", g.gadget_status_name(-1), int(g.gadget_status_name(3) is None))
assert raises(-1) == "GADGET_BROKEN (-1)"
if first.gadget_sum_ext(one, 2, 30, 12) == 42:
    second.gadget_count_ext(two)
