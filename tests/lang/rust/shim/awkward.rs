// Calls awkward.hpp.
mod awkward {
    include!(concat!(env!("BINDINGS"), "/awkward.rs"));
}

use awkward::{names, Owned_ as Own, *};
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

type Outcome = Result<(), CppError>;

unsafe fn clashes() -> Outcome {
    assert_eq!((Owned { raw: 1 }.raw, raw::Result()?), (1, 1));
    raw_::awkward_release(std::ptr::null_mut());
    assert_eq!(names::Result::new()?.self_(1, 2, 3, 4)?, [1, 2, 3, 4]);
    let pair = names::std_::super_::crate_(names::std_::super_::Alias::Some)?.unwrap();
    assert_eq!((pair.type_, pair.type__, names::None.0), (2, 1, 0));
    let mut send = names::Send::new()?;
    send.set_x_("set")?;
    assert_eq!(
        (send.x()?, send.set_x()?, send.x_mut()?),
        ("set".into(), 2, 3)
    );
    assert_eq!((send.implement()?, (*send).drop()?), (4, 5));
    let _: (i8, i32) = (names::c_int_Kind::new().v as _, names::c_int_Kind_::new().v);
    Ok(())
}

unsafe fn layouts() -> Outcome {
    assert_eq!((packed()?.i(), gapped()?.b()), (2, 2));
    assert_eq!(
        (wide()?.d, wide()?.n, size_of::<Wide>()),
        ([2.0, 3.0], 4usize, 32)
    );
    for middle in [
        Middle::new()?,
        Own::into_base(Whole::new()?),
        Middle::new()?,
    ] {
        assert_eq!((middle.root(), middle.second(), middle.middle()), (1, 2, 3));
        assert_eq!(middle.upcast::<Pair>().second(), 2);
    }
    let mut either = Either::new()?;
    either.set_f(1.0);
    assert_eq!(either.i(), 0x3f800000);
    Ok(())
}

unsafe fn containers() -> Outcome {
    let (mut one, two) = (Item::new(1)?, Item::new(2)?);
    let swapped = items(&[&*one, &*two])?;
    assert_eq!((swapped[0].id(), items(&swapped)?[0].id()), (2, 1));
    assert_eq!(wides(&[wide()?])?.iter().map(|it| it.n).sum::<usize>(), 8);
    let ids: Vec<_> = pointers(&[Some(&mut one)])?
        .iter()
        .map(|it| it.as_ref().map(|it| it.id()))
        .collect();
    assert_eq!(ids, [Some(1), None]);
    let mut found = None;
    find(Some(&mut one), Some(&mut found))?;
    assert_eq!(found.unwrap().id(), 1);
    let mut all = vec![Some(one), Some(two)];
    rotate(&mut all)?;
    assert_eq!(all[0].as_ref().unwrap().id(), 2);
    assert_eq!(sink(all)?, 2);
    let mut named = vec![("old".into(), Some(Item::new(7)?))];
    rekey(&mut named)?;
    assert_eq!(
        (&*named[0].0, named[0].1.as_ref().unwrap().id()),
        (&b"new"[..], 7)
    );
    named.truncate(1);
    assert!(rekey(&mut named).is_err() && named.is_empty());
    let shared = shares(&[Some(Item::new(8)?.into())])?;
    assert_eq!(shares(&shared)?[1].clone().unwrap().id(), 9);
    assert_eq!(
        flags(&[("y", Flag::a | Flag::b)])?,
        [("y".into(), Flag(3)), ("z".into(), Flag::b)]
    );
    assert_eq!(bits(&[true, false])?, [false, true]);
    assert_eq!(
        (measure(Some(b"a\0b"), None)?, measure(None, Some(b"ab"))?),
        (3, 2)
    );
    assert_eq!(letters(&[c"ab", c"c"])?, 3);
    let mut text = b"as it was".to_vec();
    assert!(fails(&mut text).is_err());
    assert_eq!(text, b"as it was");
    assert_eq!(Unterminated::new()?.text()?.unwrap().bytes(2), b"ok");
    Ok(())
}

struct Least;

impl HooksImpl for Least {
    fn must(&self, n: i32) -> i32 {
        assert!(n > 0, "a method's own panic");
        // The trait's default is not C++'s method, and must not pass for it.
        self.count(1) as i32
    }
}

#[derive(Default)]
struct Most(AtomicPtr<Hooks>);

impl HooksImpl for Most {
    fn constructed(&self, object: *mut Hooks) {
        self.0.store(object, Relaxed);
    }
    fn must(&self, n: i32) -> i32 {
        n + unsafe { (*self.0.load(Relaxed)).helper() }.unwrap()
    }
    fn take(&self, item: Option<Own<Item>>) -> i32 {
        -unsafe { item.unwrap().id() }
    }
    fn both(&self, all: Vec<&Item>) -> (Own<Item>, Vec<u8>) {
        (unsafe { Item::new(all[0].id() + 1) }.unwrap(), "own".into())
    }
    fn make(&self, numbers: &mut [i32], shared: Option<Shared<Item>>) -> Own<Item> {
        numbers[0] = 0;
        unsafe { Item::copy(&shared.unwrap()) }.unwrap()
    }
    fn label(&self) -> Option<Vec<u8>> {
        None
    }
    fn count(&self, n: usize) -> usize {
        2 * unsafe { (*self.0.load(Relaxed)).base_count(n) }.unwrap()
    }
}

unsafe fn answers(mut hooks: Own<Hooks>) -> Result<String, CppError> {
    let (first, text) = hooks.both(&[Item::new(5)?])?;
    let mut numbers = [10];
    let made = hooks.make(&mut numbers, Some(&Item::new(6)?.into()))?;
    let ids = [
        hooks.take(Some(Item::new(4)?))?,
        first.id(),
        made.id(),
        numbers[0],
    ];
    let (must, count, thrown) = (hooks.must(1)?, hooks.count(7)?, hooks.throws().unwrap_err());
    let text = String::from_utf8(text).unwrap();
    Ok(format!(
        "{must} {ids:?} {text} {count} {:?} {thrown}",
        hooks.label()?
    ))
}

unsafe fn callbacks() -> Outcome {
    let least = answers(Hooks::implement(Least)?)?;
    assert_eq!(
        least,
        r#"0 [4, 5, 16, 10] base 7 Some("base") from the base"#
    );
    let most = answers(Hooks::implement(Most::default())?)?;
    assert_eq!(most, "101 [-4, 6, 6, 0] own 14 None from the base");
    assert_eq!(Hooks::implement(Least)?.must(0)?, 0);
    assert_eq!(
        with_item(Some(|item: &mut Item, flag: Flag| Item::new(
            item.id() + flag.0 as i32
        )
        .ok()))?,
        5
    );
    assert_eq!(
        with_item(Some(|_: &mut Item, _| panic!("a closure's panic")))?,
        -1
    );
    Ok(())
}

fn main() -> Outcome {
    for case in [clashes, layouts, containers, callbacks] {
        unsafe { case() }?;
        assert_eq!(unsafe { Item::live() }, 0);
    }
    Ok(())
}
