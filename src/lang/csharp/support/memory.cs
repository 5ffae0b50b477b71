/// <summary>Bit-fields, alignment, and the words that records are passed in.</summary>
file static unsafe class Memory
{
    public static byte* At<T>(in T record, int offset) =>
        (byte*)Unsafe.AsPointer(ref Unsafe.AsRef(in record)) + offset;

    /// <summary>The address of a literal, which the compiler keeps in the assembly's data.</summary>
    public static void* Literal<T>(ReadOnlySpan<T> literal) =>
        Unsafe.AsPointer(ref MemoryMarshal.GetReference(literal));

    public static byte* AlignUp(byte* room, nuint alignment) =>
        (byte*)(((nuint)room + alignment - 1) & ~(alignment - 1));

    public static void CheckAlignment(void* pointer, nuint alignment, string type)
    {
        if ((nuint)pointer % alignment != 0)
            throw new ArgumentException(
                $"a {type} must be aligned to {alignment} bytes; get it from {type}.Allocate");
    }

    public static void* Allocate(nuint count, nuint size, nuint alignment)
    {
        void* memory = NativeMemory.AlignedAlloc(checked(count * size), alignment);
        NativeMemory.Clear(memory, count * size);
        return memory;
    }

    /// <summary>The bytes of a value from an offset on, as another type, with zeros beyond its end.</summary>
    public static To Bytes<From, To>(From value, int offset) where From : unmanaged where To : unmanaged
    {
        To result = default;
        int count = Math.Min(sizeof(From) - offset, sizeof(To));
        Unsafe.CopyBlockUnaligned(&result, (byte*)&value + offset, (uint)count);
        return result;
    }

    /// <summary>
    /// For one byte of a bit-field: the field's bits in it, and how far they are from the low end of
    /// the byte and of the value.
    /// </summary>
    static (int Mask, int InByte, int InValue) Piece(int index, int first, int width)
    {
        int end = first + width, from = Math.Max(first, index * 8), to = Math.Min(end, index * 8 + 8);
        var (inByte, inValue) = BitConverter.IsLittleEndian
            ? (from - index * 8, from - first)
            : (index * 8 + 8 - to, end - to);
        return (((1 << (to - from)) - 1) << inByte, inByte, inValue);
    }

    public static UInt128 GetBits<T>(in T storage, int first, int width)
    {
        UInt128 value = 0;
        for (int index = first / 8; index * 8 < first + width; index++)
        {
            var (mask, inByte, inValue) = Piece(index, first, width);
            byte bits = Unsafe.Add(ref Unsafe.As<T, byte>(ref Unsafe.AsRef(in storage)), index);
            value |= (UInt128)(uint)((bits & mask) >> inByte) << inValue;
        }
        return value;
    }

    public static Int128 GetSignedBits<T>(in T storage, int first, int width) =>
        unchecked((Int128)(GetBits(in storage, first, width) << (128 - width))) >> (128 - width);

    public static void SetBits<T>(ref T storage, int first, int width, UInt128 value)
    {
        for (int index = first / 8; index * 8 < first + width; index++)
        {
            var (mask, inByte, inValue) = Piece(index, first, width);
            ref byte bits = ref Unsafe.Add(ref Unsafe.As<T, byte>(ref storage), index);
            bits = unchecked((byte)(bits & ~mask | (byte)(value >> inValue) << inByte & mask));
        }
    }

    /// <summary>For a _BitInt, which may be wider than any integer: where one byte of it is.</summary>
    static (int Index, int First, int Width) ByteOf(int low, int size, int first, int width)
    {
        int count = Math.Min(8, width - low);
        return BitConverter.IsLittleEndian
            ? (low / 8, first + low, count)
            : (size - 1 - low / 8, first + width - low - count, count);
    }

    public static V GetBitsAsBytes<T, V>(in T storage, int first, int width, V zero) where V : unmanaged
    {
        for (int low = 0; low < width; low += 8)
        {
            var (index, from, count) = ByteOf(low, sizeof(V), first, width);
            ((byte*)&zero)[index] = (byte)GetBits(in storage, from, count);
        }
        return zero;
    }

    public static void SetBitsFromBytes<T, V>(ref T storage, int first, int width, V value) where V : unmanaged
    {
        for (int low = 0; low < width; low += 8)
        {
            var (index, from, count) = ByteOf(low, sizeof(V), first, width);
            SetBits(ref storage, from, count, ((byte*)&value)[index]);
        }
    }
}
