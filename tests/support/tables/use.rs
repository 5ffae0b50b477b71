include!("gadget.rs");

fn main() {
    unsafe {
        let (one, two) = (gadget_open(1), gadget_open(2));
        let (first, second) = (DeviceTable::load(one), DeviceTable::load(two));
        let scaled = (
            first.gadget_scale_ext(one, 2),
            second.gadget_scale_ext(two, 2),
        );
        println!("each device has its own: {} {}", scaled.0, scaled.1);
        println!("exported too: {} {}", gadget_id(two), second.gadget_id(two));
        let point = second.gadget_mirror_ext(
            two,
            gadget_point {
                x: 1.5,
                y: 2.5,
                tag: 40,
            },
        );
        println!("record: {} {} {}", point.x, point.y, point.tag);
        println!(
            "has: {} {} {} {}",
            first.has("gadget_count_ext") as u8,
            second.has("gadget_count_ext") as u8,
            first.has("") as u8,
            (first.address_of("gadget_id") == second.address_of("gadget_id")) as u8
        );
        println!(
            "missing status: {} {}",
            first.gadget_reset_ext(one),
            second.gadget_reset_ext(two)
        );
        let found = FoundTable::load();
        let stored = (found.gadget_count_ext(one), found.gadget_reset_ext(one));
        println!("stored by the resolver: {} {}", stored.0, stored.1);

        let root = RootTable::load().unwrap();
        let api = ApiTable::load_(&root, GADGET_VERSION).unwrap();
        println!(
            "returned: {} {} {}",
            api.subtract(8, 3),
            api.load(),
            api.later()
        );
        println!("too new: {}", ApiTable::load_(&root, 4).is_none() as u8);
        let (slots, status) = SlotTable::load(5);
        println!("filled: {status} {}", slots.gadget_halve(3.0));
        let (slots, status) = SlotTable::load(6);
        println!("refused: {status} {}", slots.has("gadget_halve") as u8);

        let successes = [0, 1, -1].map(|status| gadget_is_success(status) as u8);
        println!(
            "successes: {} {} {}",
            successes[0], successes[1], successes[2]
        );
        let name = gadget_status_name(-1).unwrap();
        println!("names: {name} {}", gadget_status_name(3).is_none() as u8);
        second.gadget_count_ext(two);
    }
}
