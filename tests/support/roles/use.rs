// Calls each function of shapes.h. The library is built with ASan.
mod ffi {
    include!("bindings.rs");
}

use ffi::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::CString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

fn c_string(plain: &str) -> CString {
    CString::new(plain).unwrap()
}

struct Counting;
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
#[global_allocator]
static ALLOCATOR: Counting = Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        System.alloc(layout)
    }
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        System.dealloc(pointer, layout)
    }
}

type Outcome = Result<(), Box<dyn std::error::Error>>;

unsafe fn results() -> Outcome {
    let (large, real, colour, record) = sh_several(1)?;
    assert_eq!((large, real, colour), (usize::MAX - 1, 1.5, SH_BLUE));
    assert_eq!(sh_number(sh_open(5)?), 5);
    assert_eq!(sh_allocate()?.0, 1 << 40);
    let (value, doubled) = sh_double(4, record);
    assert_eq!((value, doubled.weight), (8, 60.0));
    let mut steps = 4;
    assert_eq!((sh_step(None), sh_step(Some(&mut steps))), (100, 4));
    assert_eq!(steps, 5);
    assert_eq!(sh_weigh(&record, None), 130.0);
    assert_eq!(sh_weigh(&record, Some(&doubled)), 90.0);
    assert_eq!(sh_pair(), [3, 4]);
    assert_eq!(sh_launch(())?, 0.0);
    let before = ALLOCATIONS.load(Relaxed);
    assert_eq!(sh_launch((64_u64, 0.5_f32, record, -3_i16))?, 91.5);
    assert!(sh_several(0).is_ok() && sh_count(1).is_err());
    assert_eq!(ALLOCATIONS.load(Relaxed), before);
    Ok(())
}

unsafe fn statuses() -> Outcome {
    let error = sh_count(1).unwrap_err();
    assert_eq!(error.status, Some(SH_FAILED));
    assert_eq!(error.to_string(), "sh_count: SH_FAILED: it went wrong");
    assert_eq!(raw::sh_count(&mut 0, 1).result(), Err(SH_FAILED));
    assert_eq!(SH_FAILED.to_string(), "SH_FAILED: it went wrong");
    assert_eq!(
        format!("{:?}", [SH_OK, sh_status(9)]),
        "[SH_OK, sh_status(9)]"
    );
    assert_eq!(sh_poll(1)?, (SH_PENDING, 50));
    assert_eq!(sh_number(sh_create(0)?), 2);
    assert_eq!(sh_plain(5)?, (5, 10));
    assert_eq!(sh_plain(1).unwrap_err().to_string(), "sh_plain: 1");
    assert!(sh_create(1).is_err() && sh_name(1).is_err() && sh_list(1).is_err());
    assert!(sh_label(1).is_err() && sh_describe(1).is_err() && sh_log(-1).is_err());
    Ok(())
}

unsafe fn text() -> Outcome {
    assert_eq!(
        (sh_length(c"é", None), sh_length(c"", Some(c"ab"))),
        (102, 2)
    );
    assert_eq!(
        (sh_name(0)?, sh_name(-1)?),
        (c_string("café"), c_string(&"x".repeat(16)))
    );
    assert_eq!(
        (sh_label(0)?, sh_label(-1)?),
        (Some(c_string("label")), None)
    );
    assert_eq!((sh_repeat(-1), sh_repeat(0)), (None, Some(c_string(""))));
    assert_eq!(sh_repeat(1 << 20), Some(c_string(&"a".repeat(1 << 20))));
    assert_eq!((sh_describe(0)?, sh_unfreed()), (Some(c_string("aaa")), 0));
    assert_eq!(
        (sh_total_length(&[c"a", c"bc"])?, sh_total_length(&[])?),
        (3, 0)
    );
    assert_eq!(
        (sh_log(0)?, sh_log(9999)?),
        (c_string(""), c_string(&"l\n".repeat(9999)))
    );
    Ok(())
}

unsafe fn arrays() -> Outcome {
    for n in [0, 3, 10_000] {
        let numbers: Vec<i32> = (0..n).collect();
        assert_eq!(sh_sum(&numbers)?, numbers.iter().sum::<i32>().into());
        assert!(sh_squares(n)?
            .into_iter()
            .eq((0..n).map(|i| (i % 1000).pow(2))));
    }
    assert_eq!(sh_dot(&[1, 2], &[3, 4], &[5])?, 5011);
    assert_eq!(
        (sh_dot(&[1, 2], &[], &[5])?, sh_dot(&[], &[], &[])?),
        (5003, 0)
    );
    let (mut reals, mut target) = ([1.0, 2.0], vec![0_u16; 2]);
    sh_negate(&mut reals)?;
    sh_copy(&mut target, &[1_u8; 8], 2)?;
    assert_eq!((reals, &target[..]), ([-1.0, -2.0], &[257, 0][..]));
    assert_eq!(
        sh_copy(&mut target, &[1_u8; 8], 5).unwrap_err().status,
        None
    );
    assert!(sh_dot(&[1, 2], &[3], &[5]).is_err() && sh_squares(-1).is_err());
    assert!(sh_dot(&[0; 256], &[], &[0; 255]).is_err());
    for (count, growth) in [(0, 0), (2, 0), (2, 3), (10_000, 0)] {
        sh_set_items(count, growth);
        let weights = sh_list(0)?.into_iter().map(|item| item.weight as u32);
        assert!(weights.eq(3..3 + count + growth));
        assert_eq!(sh_info()?, vec![9; (count + growth) as usize]);
    }
    assert_eq!(sh_page(5), (7, vec![5, 6]));
    Ok(())
}

fn main() -> Outcome {
    print!("{}", sh_count(0)?); // the profile vouches for this one
    unsafe { results().and(statuses()).and(text()).and(arrays()) }
}
