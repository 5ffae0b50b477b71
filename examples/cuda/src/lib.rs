//! The bindings, and what the two programs share.

include!(concat!(env!("OUT_DIR"), "/cuda.rs"));

/// The driver compiles this for whichever GPU it finds.
pub const KERNEL: &str = concat!(include_str!("square.ptx"), "\0");
pub const THREADS: u32 = 256;

pub type Squares = [u32; THREADS as usize];

pub fn check_squares(squares: &Squares) {
    assert!((0..THREADS).map(|n| n * n).eq(*squares));
    println!("the GPU squared {THREADS} numbers correctly");
}
