// A database whose keys are ordered by a comparator in Rust, also on LevelDB's own thread.
include!(concat!(env!("BINDINGS"), "/api.rs"));

use leveldb::*;
use std::sync::{Arc, Mutex};

struct Backwards(Arc<Mutex<std::collections::HashSet<std::thread::ThreadId>>>);

impl ComparatorImpl for Backwards {
    fn Compare(&self, a: &Slice, b: &Slice) -> i32 {
        self.0.lock().unwrap().insert(std::thread::current().id());
        unsafe { b.compare(a) }.unwrap()
    }
    fn Name(&self) -> Option<Vec<u8>> {
        Some("backwards".into())
    }
    fn FindShortestSeparator(&self, _: Option<&mut Vec<u8>>, _: &Slice) {}
    fn FindShortSuccessor(&self, _: Option<&mut Vec<u8>>) {}
}

unsafe fn run() -> Result<(), CppError> {
    let threads = Arc::default();
    let comparator = Comparator::implement(Backwards(Arc::clone(&threads)))?;
    let (mut options, mut opened) = (Options::new()?, None);
    options.set_create_if_missing(true);
    options.set_comparator(Some(&comparator));
    assert!(DB::Open(&options, "data", Some(&mut opened))?.ok()?);
    let mut db = opened.unwrap();

    let (mut batch, writing, reading) = (
        WriteBatch::new()?,
        WriteOptions::new()?,
        ReadOptions::new()?,
    );
    for (key, value) in [("a", &b"one"[..]), ("c", b"three"), ("b", b"t\0\xff")] {
        batch.Put(&*Slice::new_string(key)?, &*Slice::new_string(value)?)?;
    }
    assert!(db.Write(&writing, Some(&mut batch))?.ok()?);
    db.CompactRange(None, None)?;
    assert_eq!(threads.lock().unwrap().len(), 2);

    let mut value = Vec::new();
    assert!(db
        .Get(&reading, &*Slice::new_string("b")?, Some(&mut value))?
        .ok()?);
    assert_eq!(value, b"t\0\xff");
    assert!(db
        .Get(&reading, &*Slice::new_string("z")?, Some(&mut value))?
        .IsNotFound()?);

    let (mut cursor, mut keys) = (
        Owned::from_raw(db.NewIterator(&reading)?.unwrap()),
        Vec::new(),
    );
    cursor.SeekToFirst()?;
    while cursor.Valid()? {
        let key = cursor.key()?;
        keys.extend_from_slice(std::slice::from_raw_parts(key.data()?, key.size()?));
        cursor.Next()?;
    }
    assert_eq!(keys, b"cba");
    drop((cursor, db));

    let refusal = DB::Open(&*Options::new()?, "data", Some(&mut None))?.ToString()?;
    assert!(String::from_utf8(refusal)
        .unwrap()
        .contains("backwards does not match"));
    Ok(())
}

fn main() -> Result<(), CppError> {
    unsafe { run() }
}
