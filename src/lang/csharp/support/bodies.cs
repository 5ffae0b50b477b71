/// <summary>What translated macros and inline functions need beyond C#'s operators.</summary>
file static unsafe class Machine
{
    /// <summary>.NET goes by way of a double, and so rounds twice.</summary>
    public static float ToSingle(ulong value) =>
        value <= long.MaxValue ? (long)value : (float)(long)(value >> 1 | value & 1) * 2;

    public static void Discard<T>(T value) { }

    public static void Discard(void* value) { }

    public static void Copy(byte* to, byte* from, ulong count) => NativeMemory.Copy(from, to, (nuint)count);

    public static void Fill(byte* place, byte value, ulong count) => NativeMemory.Fill(place, (nuint)count, value);

    public static uint Add(uint* place, uint value) => unchecked(Interlocked.Add(ref *place, value) - value);

    public static ulong Add(ulong* place, ulong value) => unchecked(Interlocked.Add(ref *place, value) - value);

    public static ushort Add(ushort* place, ushort value) => (ushort)UpdateNarrow(place, 2, old => old + value);

    public static byte Add(byte* place, byte value) => (byte)UpdateNarrow(place, 1, old => old + value);

    public static uint CompareExchange(uint* place, uint expected, uint value) =>
        Interlocked.CompareExchange(ref *place, value, expected);

    public static ulong CompareExchange(ulong* place, ulong expected, ulong value) =>
        Interlocked.CompareExchange(ref *place, value, expected);

    public static ushort CompareExchange(ushort* place, ushort expected, ushort value) =>
        (ushort)UpdateNarrow(place, 2, old => old == expected ? value : old);

    public static byte CompareExchange(byte* place, byte expected, byte value) =>
        (byte)UpdateNarrow(place, 1, old => old == expected ? value : old);

    /// <summary>.NET 8 has no atomics for less than a word, so this changes part of the aligned one.</summary>
    static uint UpdateNarrow(void* place, int size, Func<uint, uint> change)
    {
        int offset = (int)((nuint)place % 4), shift = 8 * (BitConverter.IsLittleEndian ? offset : 4 - size - offset);
        uint* word = (uint*)((byte*)place - offset);
        for (uint mask = (1u << 8 * size) - 1; ;)
        {
            uint all = Volatile.Read(ref *word), old = all >> shift & mask;
            if (Interlocked.CompareExchange(ref *word, all ^ (old ^ change(old) & mask) << shift, all) == all)
                return old;
        }
    }
}
