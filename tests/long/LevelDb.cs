// Keeps keys in the reverse order, with a comparator that LevelDB also calls from its own thread.
#nullable enable
using System;
using System.Collections.Concurrent;
using static Ldb;
using static Ldb.leveldb;

static DB Open(string path)
{
    DB? db = null;
    using Options options = new() { create_if_missing = true, write_buffer_size = 1 << 16, comparator = new Backwards() };
    using Status status = DB.Open(options, path, ref db);
    return status.ok() ? db! : throw new InvalidOperationException(status.ToString());
}

static void Collect()
{
    GC.Collect();
    GC.WaitForPendingFinalizers();
}

byte[] binary = [0, 0xff, 0xc3];
using (DB db = Open(args[0]))
{
    Collect();
    for (int i = 0; i < 3000; i++)
        db.Put(new WriteOptions(), $"key{i:0000}", new string('v', 100) + i);
    using WriteBatch batch = new();
    batch.Delete("key2999");
    batch.Put("a", CppString(binary));
    db.Write(new WriteOptions(), batch);
    db.CompactRange(null, null);
}
using (DB db = Open(args[0]))
{
    string value = "";
    Console.WriteLine($"{db.Get(new ReadOptions(), "a", ref value)} {Convert.ToHexString(CppBytes(value))}");
    Console.WriteLine(db.Get(new ReadOptions(), "key2999", ref value).IsNotFound());
    using Iterator cursor = db.NewIterator(new ReadOptions())!.Adopt();
    cursor.SeekToFirst();
    string first = cursor.key().ToString();
    int count = 0;
    for (; cursor.Valid(); cursor.Next())
        count++;
    Console.WriteLine($"{first} {count} {Backwards.Threads.Count > 1}");
}
Collect();

sealed class Backwards : Comparator.Subclass
{
    public static readonly ConcurrentDictionary<int, bool> Threads = [];

    public override int Compare(Slice a, Slice b)
    {
        Threads[Environment.CurrentManagedThreadId] = true;
        return b.compare(a);
    }

    public override string Name() => "backwards";
    public override void FindShortestSeparator(ref string start, Slice limit) { }
    public override void FindShortSuccessor(ref string key) { }
}
