"""Keeps keys in the reverse order, with a comparator that LevelDB also calls from its own thread."""

import threading

from leveldb_api import Ref, adopt, leveldb

threads = set()


class Reverse(leveldb.Comparator):
    def Compare(self, a: leveldb.Slice, b: leveldb.Slice) -> int:
        threads.add(threading.get_ident())
        return b.compare(a)

    def Name(self) -> str:
        return "reverse"

    def FindShortestSeparator(self, start: Ref[str] | None, limit: leveldb.Slice) -> None:
        pass

    def FindShortSuccessor(self, key: Ref[str] | None) -> None:
        pass


def open_database() -> leveldb.DB:
    options, opened = leveldb.Options(), Ref[leveldb.DB]()
    options.create_if_missing = True
    options.comparator = Reverse()
    assert leveldb.DB.Open(options, "database", opened).ok()
    return adopt(opened.value)


write, read, value = leveldb.WriteOptions(), leveldb.ReadOptions(), Ref("")
with open_database() as database:
    batch = leveldb.WriteBatch()
    for number in range(100):
        batch.Put(f"key{number:03}", str(number))
    status = database.Write(write, batch)
    assert database.Put(write, "a\0b", b"\xff").ok()
    assert database.Delete(write, "key098").ok()
    database.CompactRange(None, None)
assert status.ok()
assert len(threads) == 2

database = open_database()
assert database.Get(read, b"a\0b", value).ok()
assert value.value.encode(errors="surrogateescape") == b"\xff"
assert database.Get(read, "key098", value).IsNotFound()
position, keys = adopt(database.NewIterator(read)), []
position.SeekToFirst()
while position.Valid():
    keys.append(position.key().ToString())
    position.Next()
assert keys == [f"key{number:03}" for number in range(99, -1, -1) if number != 98] + ["a\0b"]
# The database and its iterator are left for the end of the program to close.
