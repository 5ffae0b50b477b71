// Calls each function of shapes.h in its idiomatic shape.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using static Lib;

static unsafe class Program
{
    static void Expect(string want, params object[] got)
    {
        string text = string.Join(" ", got.Select(each => each ?? "null"));
        if (text != want)
            throw new InvalidOperationException($"want '{want}', got '{text}'");
    }

    static string List<T>(T[] values) => $"[{string.Join(" ", values)}]";

    static T Thrown<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException("nothing was thrown");
    }

    static void CheckResults()
    {
        var (large, real, colour, record) = sh_several(1);
        Expect("7 18446744073709551614 1.5 SH_BLUE 30", sh_count(0), large, real, colour, record.weight);
        Expect("5 1099511627776 True", sh_number(sh_open(5)), sh_allocate().address, sh_allocate().host != 0);
        var (value, doubled) = sh_double(4, record);
        Expect("8 60 130 90", value, doubled.weight, sh_weigh(record, null), sh_weigh(record, &doubled));
        var steps = 4;
        Expect("100 4 5", sh_step(null), sh_step(&steps), steps);
        int count;
        Expect("[3 4] SH_FAILED -1 0", List(sh_pair()), Raw.sh_count(&count, 1), count, Raw.sh_unfreed());
        sh_poll(1);
        long before = GC.GetAllocatedBytesForCurrentThread();
        sh_poll(1);
        long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        Expect("0", allocated);
    }

    static void CheckStatuses()
    {
        var error = Thrown<StatusException<sh_status>>(() => sh_count(1));
        Expect("SH_FAILED sh_count sh_count: SH_FAILED: it went wrong", error.Status, error.Function, error.Message);
        Expect("(SH_PENDING, 50) (SH_OK, 100) 2 (5, 10)", sh_poll(1), sh_poll(0), sh_number(sh_create(0)), sh_plain(5));
        Action[] failing =
        [
            () => sh_create(1), () => sh_plain(1), () => sh_name(1), () => sh_label(1), () => sh_describe(1),
            () => sh_list(1), () => sh_log(-1),
        ];
        foreach (Action call in failing)
            Thrown<StatusException>(call);
    }

    static void CheckText()
    {
        Expect("102 2", sh_length("é", null), sh_length("", "ab"));
        Expect($"café {new string('x', 16)} label null", sh_name(0), sh_name(-1), sh_label(0), sh_label(-1));
        Expect("null 0 1000000", sh_repeat(-1), sh_repeat(0).Length, sh_repeat(1000000).Length);
        Expect("aaa 0 3 0", sh_describe(0), sh_unfreed(), sh_total_length(["a", "bc"]), sh_total_length([]));
        Expect("0 200000", sh_log(0).Length, sh_log(100000).Length);
        Thrown<ArgumentException>(() => sh_length("a\0b", null));
    }

    static void CheckArrays()
    {
        Expect("0 6 3", sh_sum([]), sh_sum([1, 2, 3]), sh_add_up([1, 2]));
        Expect("[] [0 1 4] 10000", List(sh_squares(0)), List(sh_squares(3)), sh_squares(10000).Length);
        Expect("5011 5003 0", sh_dot([1, 2], [3, 4], [5]), sh_dot([1, 2], [], [5]), sh_dot([], [], []));
        double[] reals = [1, 2];
        ushort[] target = [0, 0];
        sh_negate(reals);
        sh_copy(MemoryMarshal.AsBytes(target.AsSpan()), [1, 1, 1, 1], 3);
        Expect("[-1 -2] [257 1]", List(reals), List(target));
        Action[] mistaken =
        [
            () => sh_copy(new byte[4], new byte[8], 5), () => sh_dot([1, 2], [3], [5]), () => sh_squares(-1),
            () => sh_dot(new int[256], [], new int[255]),
        ];
        foreach (Action call in mistaken)
            Thrown<ArgumentException>(call);
    }

    static void CheckQueries()
    {
        sh_set_items(0, 0);
        Expect("0 []", sh_list(0).Length, List(sh_info()));
        sh_set_items(1, 2);
        Expect("[3 4 5] [9 9 9]", List(sh_list(0).Select(item => item.weight).ToArray()), List(sh_info()));
        Expect("7 [5 6]", sh_page(5).cursor, List(sh_page(5).items));
    }

    static WeakReference Lend(int[] sum)
    {
        object held = new();
        sh_each(3, value => sum[0] += held == null ? 0 : value);
        Thrown<StatusException>(() => sh_later(value => GC.KeepAlive(held), 1));
        sh_later(value => sum[0] += held == null ? 0 : value, 0);
        return new(held);
    }

    static void CheckCallbacks()
    {
        int[] sum = [0];
        WeakReference held = Lend(sum);
        GC.Collect();
        Expect("True", held.IsAlive);
        sh_run_later(7);
        GC.Collect();
        Expect("10 False", sum[0], held.IsAlive);
    }

    static void Main()
    {
        CheckResults();
        CheckStatuses();
        CheckText();
        CheckArrays();
        CheckQueries();
        CheckCallbacks();
        Expect("1007.5 0", sh_launch([1000UL, 0.5f, new sh_record { weight = 9 }, (short)-2]), sh_launch([]));
        Thrown<ArgumentException>(() => sh_launch(["text"]));
        Console.Write("done");
    }
}
