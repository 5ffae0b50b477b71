using System;
using static Gadget;

unsafe class Program
{
    static int Bit(bool value) => value ? 1 : 0;

    static void Main()
    {
        var one = gadget_open(1);
        var two = gadget_open(2);
        DeviceTable first = DeviceTable.Load(one), second = DeviceTable.Load(two);
        Console.WriteLine($"each device has its own: {first.gadget_scale_ext(one, 2)} {second.gadget_scale_ext(two, 2)}");
        Console.WriteLine($"exported too: {gadget_id(two)} {second.gadget_id(two)}");
        var point = second.gadget_mirror_ext(two, new gadget_point { x = 1.5, y = 2.5, tag = 40 });
        Console.WriteLine($"record: {point.x} {point.y} {point.tag}");
        Console.WriteLine($"has: {Bit(first.Has("gadget_count_ext"))} {Bit(second.Has("gadget_count_ext"))} " +
            $"{Bit(first.Has(""))} {Bit(first.AddressOf("gadget_id") == second.AddressOf("gadget_id"))}");
        Console.WriteLine($"missing status: {first.gadget_reset_ext(one)} {second.gadget_reset_ext(two)}");
        var found = FoundTable.Load();
        Console.WriteLine($"stored by the resolver: {found.gadget_count_ext(one)} {found.gadget_reset_ext(one)}");

        var root = RootTable.Load();
        var api = ApiTable.Load(root, GADGET_VERSION);
        Console.WriteLine($"returned: {api.subtract(8, 3)} {api.load()} {api.later()}");
        Console.WriteLine($"too new: {Bit(ApiTable.Load(root, 4) == null)}");
        var (slots, status) = SlotTable.Load(5);
        Console.WriteLine($"filled: {status} {slots.gadget_halve(3)}");
        (slots, status) = SlotTable.Load(6);
        Console.WriteLine($"refused: {status} {Bit(slots.Has("gadget_halve"))}");

        Console.WriteLine($"successes: {Bit(GadgetIsSuccess(0))} {Bit(GadgetIsSuccess(1))} {Bit(GadgetIsSuccess(-1))}");
        Console.WriteLine($"names: {GadgetStatusName(-1)} {Bit(GadgetStatusName(3) == null)}");
        if (first.gadget_sum_ext(one, 2, 30, 12) == 42)
            second.gadget_count_ext(two);
    }
}
