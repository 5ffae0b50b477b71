// This Rust cannot panic in a constant, so a wrong fact is an index out of bounds.
pub(super) const fn check_layouts(mut facts: &[(&str, usize, usize)]) {
    while let [(_, in_rust, in_c), rest @ ..] = facts {
        [()][(*in_rust != *in_c) as usize];
        facts = rest;
    }
}
