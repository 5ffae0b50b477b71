// Checks the bindings of edges.hpp, and prints each expectation that fails.
#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using static Edges;

static unsafe class Program
{
    static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string text = "")
    {
        if (!holds)
            Console.WriteLine($"failed: {text}");
    }

    static bool Throws<T>(Action action)
    {
        try
        {
            action();
        }
        catch (global::System.Exception error)
        {
            return error is T;
        }
        return false;
    }

    /// <summary>Runs it in a frame of its own, collects, and returns what was destroyed.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Collected(Action action)
    {
        action();
        for (int i = 0; i < 3; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        return take_history();
    }

    static void Names()
    {
        Expect(new List().n + new Edges.System().n + new var_().n == 6);
        Expect(Edges_() == 4 && LoadLibrary_() == 5 && @event.event_(3, 1) == 2);
        using Clash c = new();
        Expect((c.Dispose_(), c.Adopt_, c.x_, c.get_x(), c.GetType(), c.Finalize(), c.Item) == (1, 2, 3, 4, 5, 6, 7));
        Expect($"{c}" == "clash" && c[9] == 9 && new Clash.Subclass_().n == 8 && c.Equals(constant()));
        Expect(c.flip(Clash.Flag.no) == Clash.Flag.yes && (int)Clash.value___ == -1);
        Expect(Clash.letter == 'é' && CppBytes(Clash.text) is [0x22, 0xc3, 0xa9, 0xff]);
    }

    static void Overloads()
    {
        Expect((kind('a'), kind(1), kind("a\0b"), kind_const_char_ptr("a")) == (1, 2, 30, 3));
        Expect((kind(new Clash()), kind(constant())) == (4, 5));
        Expect((new Derived().f(1), new Derived().f(1.0), new Derived().g(), constant_derived().g()) == (1, 2, 1, 2));
        Expect(Throws<InvalidOperationException>(() => constant().Dispose_()));
        Expect(Throws<InvalidOperationException>(() => constant().x_ = 1));
        Expect(new Wide(0).n == 1 && Wide.new_long_long(0).n == 2);
    }

    static void Types()
    {
        (int a, double b, bool c) = (1, 2, false);
        bump(ref a, ref b, ref c);
        Expect((a, b, c) == (2, 3, true));
        Expect(nested(null) == null && nested(new(null)) is { Item1: null } && nested(new(3))?.Item1 == 3);
        var map = same(new Dictionary<string, bool[]> { ["b"] = [true, false], ["a"] = [] });
        Expect(map.Keys.SequenceEqual(["a", "b"]) && map["b"] is [true, false]);
        byte[] bytes = [.. Enumerable.Range(0, 256).Select(n => (byte)n), 0xed, 0xb2, 0x80, 0xf0, 0x9f, 0x98, 0x80];
        Expect(CppBytes(same(new Dictionary<string, bool[]> { [CppString(bytes)] = [] }).Keys.Single()).SequenceEqual(bytes));
        Expect(Throws<ArgumentException>(() => kind("\ud800")) && Throws<ArgumentException>(() => kind('€')));
        string text = null!;
        Expect(fill(ref text) && text == "filled" && !fill(ref Unsafe.NullRef<string>()));
        Expect(call_with((ref int n, ref string s, Span<int> more) => (n, s, more[0]) = (100, "ab", 10)) == 112);
        Vec[] run = [new(1, 0), new(2, 0)];
        scale_all(run, 2);
        Expect(run[1].x == 4 && Throws<IndexOutOfRangeException>(() => ((Vec)run).ElementAt(2)));
        run[0].add(run);
        Expect(run[0].x == 8);
        Number one = 1, old = one++;
        Expect(old < one && one > old && one <= 2 && old == 1 && old != one && old != null && (double)one == 2);
        Expect(new Real(1) < new Real(2) && new Real(2) >= new Real(2) && !(new Real(double.NaN) > new Real(2)));
        Hooks hooks = new() { hook = n => n + 1, names = { [1] = "b" }, pointers = { [1] = 5 }, label = "kept" };
        Collected(() => hooks.cursor = new Whole().begin());
        Expect(hooks.cursor.get() == 42);
        Expect(hooks.run() == 2 && hooks.names.SequenceEqual(["", "b"]) && hooks.pointers[1] == 5 && hooks.label == "kept");
        Expect(Throws<IndexOutOfRangeException>(() => hooks.names[2] = ""));
    }

    static void Owners()
    {
        Part? part = null;
        Expect(Collected(() => part = new Whole().part) == "" && part!.name() == 'p');
        Expect(Throws<InvalidOperationException>(() => part!.Adopt()));
        Expect(Collected(() => part = null) == "wp");

        Whole whole = new();
        var (member, cursor) = (whole.self()!.part, whole.begin().next());
        Expect(whole.self() == whole && member == whole.part && member.GetHashCode() == whole.part.GetHashCode());
        whole.Dispose();
        whole.Dispose();
        Expect(take_history() == "wp");
        Expect(Throws<ObjectDisposedException>(() => whole.tell()) && Throws<ObjectDisposedException>(() => member.name()));
        Expect(Throws<ObjectDisposedException>(() => cursor.get()));

        Edges.Double both = new();
        Expect(Throws<ArgumentException>(() => destroy(Edges.Double.FromAddress(both.NativeAddress))));
        destroy(both);
        Expect(take_history() == "d" && Throws<ObjectDisposedException>(() => both.name()));

        nint address = 0;
        Expect(Collected(() => address = new Part('a').Disown()) == "");
        Expect(Collected(() => Part.FromAddress(address)!.Adopt()) == "a");
    }

    static void Collection()
    {
        Expect(Collected(() => { Part a = new('a'); _ = new Part('c') { peer = new('b') { peer = a } }; }) == "cba");
        Expect(Collected(() => { Part a = new('a'); a.peer = new('b') { peer = new('c') }; }) == "abc");
        Expect(Collected(() => { Part a = new('a'); a.peer = new('a') { peer = a }; }) == "aa");
        using (Part holder = new('h'))
            Expect(Collected(() => { holder.peer = new('a'); holder.peer = new('b'); }) == "a" && holder.peer!.name() == 'b');
        Expect(Collected(() => { }) is "hb" or "h");

        Cursor cursor = null!;
        WeakReference second = null!;
        Collected(() =>
        {
            cursor = new Whole().begin().next();
            second = new(cursor.__handle.Anchor);
            for (int i = 0; i < 1000; i++)
                cursor = cursor.next();
        });
        Expect(cursor.get() == 42 && !second.IsAlive);
        Expect(Collected(() => cursor = null!).Contains("wp"));

        int[] numbers = [0];
        Window window = new(numbers);
        Collected(() => GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true));
        window.poke();
        Expect(numbers[0] == 7);
    }

    class Ear(int answer) : Listener.Subclass
    {
        public static int Destroyed;
        public Part? Heard;

        public override int hear(Part part)
        {
            Heard = part;
            return answer >= 0 ? answer : throw new InvalidOperationException("deaf");
        }

        public override int write(byte* text, ulong size) => base.write(text, size) + 1;
        public override Part? make() => new('m');
        protected override void OnDestroyed() => Destroyed++;
    }

    sealed class LoudEar() : Ear(1)
    {
        public override int level(int by) => 10 * base.level(by);
    }

    static void Interfaces()
    {
        Whole whole = new();
        Expect(Collected(() => whole.listen(new Ear(3))) == "" && whole.tell() == 3);
        Expect(whole.level(1) == 2 && Throws<CppException>(() => whole.level(-1)) && whole.write() == 'c');
        Expect(whole.make() == 'm' && Collected(() => { }) == "m");
        Expect(Collected(() => whole = null!) == "3p" && Ear.Destroyed == 1);

        Collected(() => (whole = new()).own(new LoudEar()));
        Expect(whole.level(1) == 20 && Ear.Destroyed == 1);
        Expect(Collected(() => Expect(whole.listener() is LoudEar && whole.take_back() is LoudEar)) == "");
        Expect(Ear.Destroyed == 2);
        whole.Dispose();

        Ear ear = new(-1);
        whole = new();
        whole.share(ear);
        ear.Dispose();
        Expect(whole.tell() == 0 && Ear.Destroyed == 2 && Throws<ObjectDisposedException>(() => ear.Heard!.name()));
        whole.share(null);
        whole.Dispose();
        Expect(Ear.Destroyed == 3);
    }

    static void Views()
    {
        Caption caption = new();
        Glossary glossary = new();
        caption.mark("tag", [1, 2, 3]);
        glossary.learn("word");
        long before = GC.GetTotalMemory(forceFullCollection: true);
        for (int n = 0; n < 100; n++)
        {
            caption.show($"{n,30000}");
            glossary.learn($"{0,30000}");
            glossary.forget_last();
        }
        Expect(GC.GetTotalMemory(forceFullCollection: true) < before + 1_000_000);
        Caption made = Caption.of("made");
        Collected(() => caption.show("later"));
        Expect(caption.first() == $"{0,30000}" && caption.marks() == "tag3");
        Expect(made.last() == "made" && glossary.word(0) == "word");
    }

    static void Items()
    {
        Strand strand = new() { next = new() };
        Bead bead = strand.beads[0], inner = strand.next!.beads[0];
        bead.colour = "red";
        strand.beads = [new(), bead];
        Expect(strand.beads[1].colour == "red" && inner.colour == new Bead().colour);
        strand.next = null;
        Expect(Throws<ObjectDisposedException>(() => _ = bead.colour));
        Expect(Throws<ObjectDisposedException>(() => _ = inner.colour));
        Expect(Throws<InvalidOperationException>(() => strand.shown()[0].colour = "blue"));
        Necklace necklace = new();
        (bead, inner) = (necklace.beads()[0], necklace.getClasp()!);
        necklace.set_beads([bead, bead]);
        Expect(Throws<ObjectDisposedException>(() => _ = bead.colour) && inner.colour == new Bead().colour);
        necklace.setClasp(null);
        Expect(Throws<ObjectDisposedException>(() => _ = inner.colour));
    }

    static void Main(string[] arguments)
    {
        if (arguments is ["leak"])
        {
            new Part('x').Disown();
            return;
        }
        foreach (Action group in new[] { Names, Overloads, Types, Owners, Collection, Interfaces, Views, Items })
            Collected(group);
        Console.WriteLine("done");
    }
}
