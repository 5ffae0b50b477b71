/// <summary>Does around a call what SetLastError does for a DllImport.</summary>
file static class LastError
{
    /// <summary>What stands for errno in translated code.</summary>
    public static int Saved
    {
        get => Marshal.GetLastPInvokeError();
        set => Marshal.SetLastPInvokeError(value);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Clear() => Marshal.SetLastSystemError(0);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Save() => Marshal.SetLastPInvokeError(Marshal.GetLastSystemError());
}

/// <summary>Puts both errors back when it is disposed of, so that loading leaves no trace in them.</summary>
file readonly struct KeptErrors() : IDisposable
{
    readonly int system = Marshal.GetLastSystemError(), saved = Marshal.GetLastPInvokeError();

    public void Dispose()
    {
        Marshal.SetLastPInvokeError(saved);
        Marshal.SetLastSystemError(system);
    }
}

/// <summary>
/// The unnamed arguments of a call, each where C would have put it. It is given what the named
/// parameters leave free, by the platform's rules.
/// </summary>
file unsafe struct Variadic(int floats, int words, int inRegisters, int nextOnStack, bool needsFloatCount)
{
    const int MostWords = 32;

    public fixed double Floats[8];
    public fixed ulong Words[MostWords]; // the free integer registers, and then the stack
    int usedFloats, usedRegisters;

    public void Add(ulong bits, bool isWide, bool isFloat)
    {
        if (isFloat && usedFloats < floats)
        {
            // On x86-64 a function finds its floats only if the caller sets %al.
            if (needsFloatCount)
                throw new NotSupportedException(".NET cannot pass a float to a variadic function on this platform");
            Floats[usedFloats++] = BitConverter.UInt64BitsToDouble(bits);
        }
        else if (!isFloat && usedRegisters < inRegisters)
        {
            Words[usedRegisters++] = bits;
        }
        else if (isWide && sizeof(nuint) < sizeof(ulong))
        {
            AddToStack(bits & uint.MaxValue);
            AddToStack(bits >> 32);
        }
        else
        {
            AddToStack(bits);
        }
    }

    public nuint Word(int index) => unchecked((nuint)Words[index]);

    void AddToStack(ulong word)
    {
        if (nextOnStack == words)
            throw new ArgumentException($"a variadic call cannot pass more than {MostWords} words");
        Words[nextOnStack++] = word;
    }
}
