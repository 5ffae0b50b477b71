use ::std::cell::RefCell;
use ::std::panic::{catch_unwind, AssertUnwindSafe};
use ::std::slice;

// The shim's one struct. `data` is an array of `size` items.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Value {
    pub data: Address,
    pub size: usize,
    pub kept: Address,
}

impl Value {
    pub const NONE: Value = Value::new(NULL, 0);

    #[inline(always)]
    pub const fn new(data: Address, size: usize) -> Value {
        Value {
            data,
            size,
            kept: NULL,
        }
    }

    #[inline(always)]
    pub fn of<W>(items: &[W]) -> Value {
        Value::new(items.as_ptr() as _, items.len())
    }

    #[inline(always)]
    pub fn of_mut<W>(items: &mut [W]) -> Value {
        Value::new(items.as_mut_ptr().cast(), items.len())
    }

    #[inline(always)]
    pub fn of_bytes(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Value {
        Value::of(bytes.as_ref())
    }

    pub fn of_share<T>(shared: &Option<impl Borrow<Shared<T>>>) -> Value {
        let shared = shared.as_ref().map(Borrow::borrow);
        shared.map_or(Value::NONE, |it| {
            Value::share(it.object.as_ptr().cast(), it.share.0)
        })
    }

    pub fn share(data: Address, kept: Address) -> Value {
        Value {
            data,
            size: 0,
            kept,
        }
    }

    #[inline]
    pub unsafe fn items<'a, W>(self) -> &'a [W] {
        match self.size {
            0 => &[],
            size => slice::from_raw_parts(self.data.cast(), size),
        }
    }

    #[inline]
    pub unsafe fn items_mut<'a, W>(self) -> &'a mut [W] {
        match self.size {
            0 => &mut [],
            size => slice::from_raw_parts_mut(self.data.cast(), size),
        }
    }

    pub unsafe fn to_vec<W: Copy, T>(self, take: impl Fn(W) -> T) -> Vec<T> {
        self.items().iter().copied().map(take).collect()
    }

    pub unsafe fn to_option<W: Copy, T>(self, take: impl Fn(W) -> T) -> Option<T> {
        self.items().first().copied().map(take)
    }

    pub unsafe fn to_pair<V: Copy, W: Copy, A, B>(
        self,
        take_first: impl Fn(V) -> A,
        take_second: impl Fn(W) -> B,
    ) -> (A, B) {
        let [first, second] = *self.data.cast::<[Value; 2]>();
        let first = take_first(*first.data.cast());
        (first, take_second(*second.data.cast()))
    }

    pub unsafe fn to_shared<T>(self) -> Option<Shared<T>> {
        let share = Kept(self.kept);
        NonNull::new(self.data.cast()).map(|object| Shared {
            object,
            share: Arc::new(share),
        })
    }

    // For the value that receives an exception's message.
    #[inline(always)]
    pub unsafe fn check(&self) -> Result<(), CppError> {
        match self.data.is_null() {
            true => Ok(()),
            false => Err(self.to_error()),
        }
    }

    #[cold]
    unsafe fn to_error(&self) -> CppError {
        let _message = Kept(self.kept);
        CppError(String::from_utf8_lossy(self.items()).into())
    }

    pub unsafe fn put(self, sink: Address) {
        shim_put(sink, self.data, self.size as _)
    }
}

// The arrays that are made to pass one call's arguments.
#[derive(Default)]
pub struct Arrays(RefCell<Vec<Box<dyn ::std::any::Any>>>);

impl Arrays {
    fn keep<W: 'static>(&self, items: Vec<W>) -> Value {
        let value = Value::of(&items);
        self.0.borrow_mut().push(Box::new(items));
        value
    }

    pub fn sequence<T, W: 'static>(&self, items: &[T], give: impl Fn(&T) -> W) -> Value {
        self.keep(items.iter().map(give).collect())
    }

    pub fn optional<T, W: 'static>(&self, item: &Option<T>, give: impl Fn(&T) -> W) -> Value {
        self.keep(item.iter().map(give).collect())
    }

    pub fn pair<A, B, V: 'static, W: 'static>(
        &self,
        (first, second): &(A, B),
        give_first: impl Fn(&A) -> V,
        give_second: impl Fn(&B) -> W,
    ) -> Value {
        let first = self.keep(vec![give_first(first)]);
        self.keep(vec![first, self.keep(vec![give_second(second)])])
    }
}

#[inline(always)]
pub fn at<W>(place: &mut W) -> Address {
    (place as *mut W).cast()
}

#[inline(always)]
pub fn at_any<W>(place: &mut Option<W>) -> Address {
    place.as_mut().map_or(NULL, at)
}

pub struct Closure {
    pub function: Address,
    pub context: Address,
    pub release: Address,
}

impl Closure {
    pub fn new<F>(closure: Option<F>, function: Address) -> Closure {
        match closure {
            Some(closure) => Closure {
                function,
                context: context(closure),
                release: drop_context::<F> as _,
            },
            None => Closure {
                function: NULL,
                context: NULL,
                release: NULL,
            },
        }
    }
}

pub fn context<T>(value: T) -> Address {
    Box::into_raw(Box::new(value)).cast()
}

pub unsafe extern "C" fn drop_context<T>(context: Address) {
    guard(|| drop(Box::from_raw(context.cast::<T>())))
}

// A panic must not unwind through C++. Its hook has reported it, and C++ gets a zero.
#[inline]
pub fn guard(body: impl FnOnce()) {
    let _ = catch_unwind(AssertUnwindSafe(body));
}

// Nothing tells which of a trait's methods a type has left to their defaults. So C++ offers every
// call to Rust, and a default declines it. This is the number of the method that is on offer.
thread_local!(static OFFERED: Cell<usize> = const { Cell::new(0) });

const DECLINED: usize = usize::MAX;

#[inline]
pub unsafe fn offer<R>(method: usize, body: impl FnOnce() -> R) -> Option<R> {
    let outer = OFFERED.with(|offered| offered.replace(method));
    let result = body();
    if OFFERED.with(|offered| offered.replace(outer)) != DECLINED {
        return Some(result);
    }
    drop(result);
    shim_decline();
    None
}

#[inline]
#[track_caller]
pub fn decline(method: usize) {
    assert!(
        OFFERED.with(Cell::get) == method,
        "this method is C++'s: call it on the object, not on the trait"
    );
    OFFERED.with(|offered| offered.set(DECLINED));
}
