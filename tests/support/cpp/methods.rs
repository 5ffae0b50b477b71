let (mut a, mut b) = (Counter::new(), Counter::new1(5));
let mut c = Counter::new2(&b);
a.add(2);
a.add1(1.5, 4);
let step: Counter_step = a.last_step;
assert_eq!((step, a.value), (7, a.get()));
println!("{} {} {} {} {}", a.get(), b.get(), c.get(), b.match_(5), Counter_sum(&b, 2, 10, 20));
println!("{} {}", Counter::alive(), Counter_made);
for counter in [&mut a, &mut b, &mut c] {
    counter.destruct();
}
println!("{} {Counter_limit} {Counter_FIRST} {Counter_Direction_DOWN}", Counter_alive());
let mut flags: Flags = std::mem::zeroed();
flags.set_mode(5);
let mut place = std::mem::MaybeUninit::uninit();
Pinned_Pinned(place.as_mut_ptr());
let is_in_place = Pinned_is_in_place(place.as_ptr()) as i32;
println!("{} {} {} {is_in_place}", scale(4), scale1(1.5, &3), flags.mode_now());
