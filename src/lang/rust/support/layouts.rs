pub(super) const fn check_layouts(mut facts: &[(&str, usize, usize)]) {
    while let [(wrong, in_rust, in_c), rest @ ..] = facts {
        assert!(*in_rust == *in_c, "{}", *wrong);
        facts = rest;
    }
}
