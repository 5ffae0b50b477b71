// Prints what the programs in tests/support/shim/cases print.
#nullable enable
using System;
using System.Linq;
using static Cases;
using static Cases.ft;

static class Program
{
    static void Print(params object?[] words) =>
        Console.WriteLine(string.Join(" ", words.Select(word => word is bool flag ? flag ? 1 : 0 : word)));

    static void ByValue()
    {
        Print("plain", twice(21).v);
        using (Handle h = make_handle(7))
        {
            Print("return", h.v);
            Print("pass", read_handle(h));
            using Holder holder = new(h);
            Print("member", read_holder(holder));
        }
        Print("live", live_handles());
    }

    sealed class Mine : Worker.Subclass
    {
        public override string name() => "mine";
        public override string work(string input, Point at) => input + (int)at.y;
        public override void shorten(ref string text) => text = text[1..];
    }

    static string Thrown(Action action)
    {
        try
        {
            action();
        }
        catch (CppException error)
        {
            return error.Message;
        }
        return "nothing";
    }

    static void Owners()
    {
        Res? opened = null;
        open_res(2, ref opened);
        Res?[] all = many_res(3);
        using (Res a = new_res(1)!, b = opened!)
        {
            a.label = "first";
            Print("owned", a.id(), b.id(), all[2]!.id(), a.label, Res.live());
        }
        Array.ForEach(all, each => each!.Dispose());
        using (Res? shared = share_res(9))
            keep_res(shared);
        int id = kept_id(), live = Res.live();
        using (Tagged tagged = new())
            keep_res(tagged);
        int nextId = kept_id(), nextLive = Res.live();
        keep_res(null);
        Print("shared", id, live, nextId, nextLive, Res.live());
    }

    static void Features()
    {
        verbosity += 1;
        Print("constants", FEATURES_NAME, FEATURES_LIMIT, ratio, (int)green, verbosity);
        Print("throw", Thrown(() => @checked(-1)), Thrown(() => new Res(-1)), checked_text(3));
        Owners();
        store(x => $"{x * 2}");
        string stored = call_stored(2.5);
        store(null);
        Print("closures", apply((n, s) => n * s.Length, 5), stored, call_stored(0), adder(2).op_call(3));
        var (digit, rest) = split("7up");
        Print("containers", digit, rest, words("a bc d")[1], count_letters([["ab", "c"], [], ["def"]]),
            first_of(["x", "yz"]), first_of(null) != null);
        string text = "hi";
        int[] numbers = [1];
        append(ref text, ref numbers);
        twice_each(numbers);
        Print("replaced", text, numbers[0], numbers[1]);
        Print("binary", CppBytes(binary()).Length, CppBytes(binary())[2]);
        Point p = new(1, 2);
        p += new Point(1, 1);
        p[1] = 5;
        Point q = -(2 * p + p);
        Print("operators", q.x, q[1], p == new Point(2, 5), (bool)new Point(), sum_x(new[] { p, q }, 2));
        Canvas canvas = new() { colour = green };
        canvas.origin.y = 8;
        canvas.grid[3] = 9;
        Print("fields", canvas.origin.y, canvas.grid[3], canvas.grid[5], (int)canvas.colour, canvas.title,
            canvas.flag, Canvas.made, canvas.type(5, 3), canvas.close());
        Both b = new() { top = 6 };
        Print("diamond", top_of(b), b.left, b.right, b.who(), Both.DynamicCast(as_top(b))!.both);
        View view = new string('v', 40);
        Print("view", view.text().Length, view_size(view));
        Print("thread", run_on_thread(new Mine()));
    }

    sealed class Logger : ILogger.Subclass
    {
        public override void log(Severity severity, string? message) => Print("log", (int)severity, message);
    }

    sealed class Sink : ISink.Subclass
    {
        public override int put(int value) => 1;
        public override int put(double value) => 2;
        protected override void OnDestroyed() => Print("deleted");
    }

    static void Interfaces()
    {
        Print("level", run_logger(new Logger()));
        Print("sink", drain_and_delete(new Sink()));
    }

    static void Inlines()
    {
        Counter c = new();
        Print("implicit", c.outlined());
        c.add(2);
        Print("inline", c.get(), peek(c), square(6));
        bump_slot();
        Print("slot", shared_slot());
    }

    static void Namespaces()
    {
        Print("version", sdk.version(), sdk.v1.version());
        Print("open", sdk.io.open(new(5), sdk.io.File.Kind.binary), sdk.io_open(5));
        Print("tagged", sdk.tagged());
    }

    static void Overloads()
    {
        Print("pick", pick(0), pick(0L), pick_long_long(0), pick(0.0), pick(""));
        Print("pick1", pick1(0));
        Print("defaults", scale(2), ticket(), ticket());
        Cell c = new() { v = 10 };
        Print("qualifiers", c.get(), c.get_const(), c.get_rvalue());
    }

    static void StdTypes()
    {
        string s = greet("bob");
        Print("string", s, length(s));
        Print("view", view_length("abcd"));
        Print("vector_span", sum(iota(4)));
        Print("unique", consume(make_node(8)));
        Print("optional", parse(3), parse(-1).HasValue, half(5));
    }

    static void Templates()
    {
        Print("field", make_box(4).value);
        Print("members", make_box(4).twice(), new LazyInt(6).good(), biggest(2, 9));
        Box_bool flags = make_flags();
        Print("special", flags.ElementAt(1).NativeAddress - flags.NativeAddress, flags.twice());
        Print("vec", make_vec().sum(), total(new Vec3f { at = { [0] = 1, [1] = 2, [2] = 4 } }));
    }

    static void Virtuals()
    {
        using (Shape s = make_shape()!)
            Print("dispatch", s.sides());
        Print("delete", squares_destroyed());
        Square q = make_square()!;
        using Named n = q;
        Print("second_base", n.read_tag(), n.NativeAddress - q.NativeAddress);
        Print("covariant", n.self()!.tag);
    }

    static void Main()
    {
        Action[] cases = [ByValue, Features, Interfaces, Inlines, Namespaces, Overloads, StdTypes, Templates, Virtuals];
        Array.ForEach(cases, each => each());
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}
