//! Answers each argument on a line. See scenarios.py.

mod toy {
    include!("toy.rs");
}

use std::{env, ffi::CStr, path::Path, ptr::null, thread};
use toy::*;

fn race() -> i32 {
    let add_up = || (0..1000).fold(0, |sum, _| unsafe { toy_add(sum, 1) });
    let threads: Vec<_> = (0..8).map(|_| thread::spawn(add_up)).collect();
    threads.into_iter().map(|each| each.join().unwrap()).sum()
}

unsafe fn answer(words: &[&str]) -> String {
    match *words {
        ["has_library", name] => u8::from(has_library(name)).to_string(),
        ["has_function", name] => u8::from(has_function(name)).to_string(),
        ["load", name, ..] => match load_library(name, words.get(2).map(Path::new)) {
            Ok(()) => "loaded".into(),
            Err(error) => error.to_string(),
        },
        ["start"] => toy_start().to_string(),
        ["newer"] => toy_newer().to_string(),
        ["describe"] => CStr::from_ptr(toy_describe(0)).to_string_lossy().into(),
        ["copy"] => toy_copy().to_string(),
        ["absent"] => toy_absent().to_string(),
        ["count"] => {
            *toy_counter() += 1;
            (*toy_counter()).to_string()
        }
        ["scale"] => toy_scale(7).to_string(),
        ["group"] => toy_group().to_string(),
        ["race"] => race().to_string(),
        ["drv_start"] => drv_start().to_string(),
        ["drv_describe"] => {
            let mut text = null();
            let status = drv_describe(0, &mut text);
            format!("{status} {}", CStr::from_ptr(text).to_string_lossy())
        }
        _ => unreachable!(),
    }
}

fn main() {
    for argument in env::args().skip(1) {
        let words: Vec<&str> = argument.split(',').collect();
        println!("{}", unsafe { answer(&words) });
    }
}
