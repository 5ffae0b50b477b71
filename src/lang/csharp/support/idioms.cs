/// <summary>The native memory that one idiomatic call needs, and the checks and copies around it.</summary>
file sealed unsafe class Parts : IDisposable
{
    readonly List<nint> blocks = [];
    readonly List<GCHandle> pins = [];

    public void Dispose()
    {
        blocks.ForEach(Marshal.FreeCoTaskMem);
        pins.ForEach(pin => pin.Free());
    }

    nint Keep(nint block)
    {
        blocks.Add(block);
        return block;
    }

    nint* Table(int count) => count == 0 ? null : (nint*)Keep(Marshal.AllocCoTaskMem(checked(count * sizeof(nint))));

    public void* Text(string? text, bool isOptional = false)
    {
        if (text == null)
            return isOptional ? null : throw new ArgumentNullException(nameof(text));
        return text.Contains('\0')
            ? throw new ArgumentException("text for C cannot hold a NUL")
            : (void*)Keep(Marshal.StringToCoTaskMemUTF8(text));
    }

    public void* Texts(ReadOnlySpan<string> texts)
    {
        nint* table = Table(texts.Length);
        for (int i = 0; i < texts.Length; i++)
            table[i] = (nint)Text(texts[i]);
        return table;
    }

    /// <summary>The array of addresses that a launch takes.</summary>
    public void* KernelArguments(ReadOnlySpan<object> values)
    {
        nint* table = Table(values.Length);
        for (int i = 0; i < values.Length; i++)
        {
            if (values[i] is not ValueType)
                throw new ArgumentException($"a kernel's argument {i} is not a number or a struct");
            pins.Add(GCHandle.Alloc(values[i], GCHandleType.Pinned));
            table[i] = pins[^1].AddrOfPinnedObject();
        }
        return table;
    }

    static readonly void* nothing = NativeMemory.AlignedAlloc(4096, 4096);

    /// <summary>A library may refuse null even for a count of 0. The address is aligned for any type.</summary>
    public static void* NotNull(void* start) => start != null ? start : nothing;

    public static ulong CountFor(int length, uint fewer) => length == 0 ? 0 : (ulong)length + fewer;

    public static Exception Mistake(string message) => new ArgumentException(message);

    public static T[] NewResults<T>(ulong count) => new T[checked((int)count)];

    public static T[] Filled<T>(T[] values, T initial)
    {
        Array.Fill(values, initial);
        return values;
    }

    public static T[] CutTo<T>(T[] values, ulong length) => length < (ulong)values.Length ? values[..(int)length] : values;

    public static string? TextAt(void* text) => Marshal.PtrToStringUTF8((nint)text);

    public static string TextIn(byte[] room) =>
        Encoding.UTF8.GetString(room, 0, Array.IndexOf(room, (byte)0) is >= 0 and int end ? end : room.Length);
}

/// <summary>Stands in for a pinned array that is not aligned as C needs, until it is disposed of.</summary>
file readonly unsafe struct AlignedArray : IDisposable
{
    public readonly void* Start;
    readonly void* array;
    readonly nuint size;
    readonly bool isWritten;

    public AlignedArray(void* array, nuint size, nuint alignment, bool isWritten)
    {
        this.array = array;
        (this.size, this.isWritten) = (size, isWritten);
        Start = (nuint)array % alignment == 0 ? array : NativeMemory.AlignedAlloc(size, alignment);
        if (Start != array)
            NativeMemory.Copy(array, Start, size);
    }

    public void Dispose()
    {
        if (Start == array)
            return;
        if (isWritten)
            NativeMemory.Copy(Start, array, size);
        NativeMemory.AlignedFree(Start);
    }
}

/// <summary>Keeps a delegate alive for as long as C may call it.</summary>
file sealed class Loan : IDisposable
{
    nint handle;

    public nint Start<T>(T? function) where T : Delegate
    {
        if (function == null)
            return 0;
        handle = GCHandle.ToIntPtr(GCHandle.Alloc(function));
        return Marshal.GetFunctionPointerForDelegate(function);
    }

    public void Dispose()
    {
        if (Interlocked.Exchange(ref handle, 0) is not 0 and nint held)
            GCHandle.FromIntPtr(held).Free();
    }
}
