/// <summary>The shim's one struct.</summary>
internal record struct Value(nint Data, nuint Size, nint Kept = 0);

/// <summary>How an object crosses.</summary>
[Flags]
internal enum Use
{
    Read = 0,
    Change = 1,
    Nullable = 2,
    Owned = 4,

    /// <summary>A callback's argument that is gone when it returns.</summary>
    Brief = 8,

    /// <summary>A field that is itself an object.</summary>
    Part = 16,

    /// <summary>C++ makes its own copy.</summary>
    Copy = 32,
}

/// <summary>Text as UTF-8, where each byte that is not UTF-8 is one of U+DC80 to U+DCFF.</summary>
internal static class Text
{
    const int Escape = 0xDC00;

    public static string Decode(ReadOnlySpan<byte> bytes)
    {
        if (Utf8.IsValid(bytes))
            return Encoding.UTF8.GetString(bytes);
        char[] text = new char[bytes.Length];
        for (int length = 0; ;)
        {
            Utf8.ToUtf16(bytes, text.AsSpan(length), out int read, out int written, replaceInvalidSequences: false);
            length += written;
            if (read == bytes.Length)
                return new string(text, 0, length);
            text[length++] = (char)(Escape + bytes[read]);
            bytes = bytes[(read + 1)..];
        }
    }

    /// <summary>Enough room for Encode.</summary>
    public static int Room(string text) => Encoding.UTF8.GetByteCount(text);

    public static int Encode(ReadOnlySpan<char> text, Span<byte> bytes)
    {
        for (int length = 0; ;)
        {
            Utf8.FromUtf16(text, bytes[length..], out int read, out int written, replaceInvalidSequences: false);
            length += written;
            if (read == text.Length)
                return length;
            if (text[read] - Escape is < 0x80 or > 0xFF)
                throw new ArgumentException("the text has half of a surrogate pair");
            bytes[length++] = (byte)(text[read] - Escape);
            text = text[(read + 1)..];
        }
    }

    public static byte[] Bytes(string text)
    {
        byte[] bytes = new byte[Room(text)];
        return bytes[..Encode(text, bytes)];
    }
}

/// <summary>Copies what C++ gives out of its wire form.</summary>
internal static unsafe class Wire
{
    public static string String(Value value) => Text.Decode(Span<byte>(value));

    public static string? CString(nint text) =>
        text == 0 ? null : Text.Decode(MemoryMarshal.CreateReadOnlySpanFromNullTerminated((byte*)text));

    public static Span<W> Span<W>(Value value) where W : unmanaged => new((void*)value.Data, checked((int)value.Size));

    public static T[] Items<W, T>(Value value, Func<W, T> convert) where W : unmanaged
    {
        T[] items = new T[value.Size];
        for (int i = 0; i < items.Length; i++)
            items[i] = convert(((W*)value.Data)[i]);
        return items;
    }

    public static Dictionary<K, V> Map<K, V>(Value value, Func<Value, (K, V)> convert) where K : notnull =>
        Items(value, convert).ToDictionary();

    public static IEnumerable<(K, V)> Pairs<K, V>(IReadOnlyDictionary<K, V> map) =>
        map.Select(entry => (entry.Key, entry.Value));

    public static W Item<W>(Value value) where W : unmanaged => *(W*)value.Data;

    public static W Half<W>(Value pair, int index) where W : unmanaged => Item<W>(((Value*)pair.Data)[index]);

    public static byte Character(char value) =>
        value <= byte.MaxValue ? (byte)value : throw new ArgumentException($"'{value}' does not fit in a char");

    public static void Put(nint sink, Value value) => Shim.Put(sink, value.Data, value.Size);

    public static void Check(Value error)
    {
        if (error.Data == 0)
            return;
        string what = String(error);
        Shim.Release(error.Kept);
        throw Shim.Failure(what);
    }
}

/// <summary>
/// One call to C++ or from it. It turns values into their wire form and objects into wrappers, and keeps
/// what those need until it is disposed of.
/// </summary>
internal sealed unsafe class Call(CppObject? self, bool lends) : IDisposable
{
    /// <summary>A result inherits no more lenders than this, so that a loop builds no endless chain.</summary>
    const int MostInherited = 8;

    readonly Handle? selfHandle = self?.__handle?.Whole;
    Link? callback;
    bool isStarted, isRetaining;
    string? field;
    int firstRetained;
    Loan? loan;
    List<nint>? blocks, received;
    List<Handle>? arguments, given, brief, writtenRuns;
    List<Link>? links;
    List<object>? retained, lent;
    List<Action<Anchor>>? transfers;
    object[]? replaced; // C++ points to these until the call has run
    nint kept;

    /// <summary>For a call from C++. What it returns may be used for as long as the callback is there.</summary>
    public static Call From(nint context) => new(null, false) { callback = Link.Of(context) };

    public object Target => callback!.Target;

    Anchor Keeper => callback?.Results ?? (selfHandle?.Anchor is { IsBrief: false } own ? own : Anchor.Forever);

    /// <summary>Set for a constructor, whose object has no anchor until the call is over.</summary>
    public bool Constructs { get; init; }

    public void Dispose()
    {
        blocks?.ForEach(block => NativeMemory.Free((void*)block));
        received?.ForEach(Shim.Release);
        brief?.ForEach(handle => handle.Close());
        if (!isStarted)
            links?.ForEach(link => link.Free());
        GC.KeepAlive(this);
    }

    // To C++

    /// <summary>C++ keeps what is converted from now on. If it is for a field, it replaces that field's last.</summary>
    public void Retain(string? inField = null) => (isRetaining, field, retained) = (true, inField, retained ?? []);

    public void EndRetain() => isRetaining = false;

    /// <summary>C++ may keep what is converted from now on, or may not.</summary>
    public void RetainRecent(string parameter)
    {
        Retain(parameter);
        firstRetained = retained!.Count;
    }

    public void EndRetainRecent(int mostBytes)
    {
        Keeper.HoldRecent(selfHandle, field!, mostBytes, retained![firstRetained..]);
        retained.RemoveRange(firstRetained, retained.Count - firstRetained);
        (isRetaining, field) = (false, null);
    }

    Loan Loans => selfHandle is { Loan: Loan own, IsOwned: false } ? own : (selfHandle?.Anchor ?? Anchor.Forever).Loans;

    /// <summary>The results are the items of the field at this address.</summary>
    public void LendItems(ulong place) => loan = Loans.At(place);

    /// <summary>The call destroys the items of the fields within these bytes.</summary>
    public void EndItems(ulong start, ulong size) => Loans.EndWithin(start, size);

    static byte[] Pinned(int size) => GC.AllocateArray<byte>(size, pinned: true);

    static nint StartOf(byte[] pinned) => Marshal.UnsafeAddrOfPinnedArrayElement(pinned, 0);

    /// <summary>`isCopied` says that C++ is left with no pointer to it.</summary>
    nint Allocate(int size, bool isCopied)
    {
        if (isCopied || !isRetaining && !lends)
        {
            (blocks ??= []).Add((nint)NativeMemory.Alloc((nuint)size));
            return blocks[^1];
        }
        byte[] memory = Pinned(size);
        (isRetaining ? retained! : lent ??= []).Add(memory);
        return StartOf(memory);
    }

    public Value String(string text, bool isCopied = true)
    {
        ArgumentNullException.ThrowIfNull(text);
        int room = Text.Room(text);
        if (!isCopied && isRetaining && field == null && !Constructs)
            return HeldString(text, room);
        Span<byte> bytes = new((void*)Allocate(room + 1, isCopied), room + 1);
        int length = Text.Encode(text, bytes);
        bytes[length] = 0;
        return new((nint)Unsafe.AsPointer(ref bytes[0]), (nuint)length);
    }

    Value HeldString(string text, int room)
    {
        byte[] bytes = Keeper.HoldText(text, () => Pinned(room + 1));
        return new(StartOf(bytes), (nuint)Text.Encode(text, bytes));
    }

    public nint CString(string? text) => text == null ? 0 : String(text, isCopied: false).Data;

    public Value Numbers<W>(IEnumerable<W> items, bool isCopied = true) where W : unmanaged
    {
        W[] all = items as W[] ?? [.. items ?? throw new ArgumentNullException(nameof(items))];
        Value value = new(Allocate(checked(all.Length * sizeof(W)), isCopied), (nuint)all.Length);
        all.AsSpan().CopyTo(Wire.Span<W>(value));
        return value;
    }

    public Value Items<T, W>(IEnumerable<T> items, Func<T, W> convert) where W : unmanaged =>
        Numbers(items.Select(convert).ToArray());

    public Value Item<W>(W item) where W : unmanaged
    {
        Value value = new(Allocate(sizeof(W), isCopied: true), 1);
        *(W*)value.Data = item;
        return value;
    }

    public Value Pair<A, B>(A first, B second) where A : unmanaged where B : unmanaged =>
        Numbers([Item(first), Item(second)]);

    /// <summary>The caller's own memory, which stays in place for as long as C++ keeps it.</summary>
    public Value Pin<W>(Memory<W> memory)
    {
        Pinning pinning = new(memory.Pin(), (long)memory.Length * Unsafe.SizeOf<W>());
        (isRetaining ? retained! : lent ??= []).Add(pinning);
        return new(pinning.Start, (nuint)memory.Length);
    }

    public nint Object(CppObject? value, Class type, Use use)
    {
        if (value is null)
            return use.HasFlag(Use.Nullable) ? 0 : throw new ArgumentNullException(null, $"a {type.Name} is needed");
        nint address = value.__handle.As(type, use.HasFlag(Use.Change));
        Handle whole = value.__handle.Whole;
        if (use.HasFlag(Use.Owned))
        {
            whole.CheckCanBeGiven();
            if ((given ??= []).Contains(whole))
                throw new ArgumentException($"this {type.Name} is given twice");
            given.Add(whole);
            return address;
        }
        (arguments ??= []).Add(whole);
        if (whole.Originals != null && use.HasFlag(Use.Change))
            (writtenRuns ??= []).Add(whole);
        if (isRetaining)
            AddNeeds(retained!, whole, isCopied: use.HasFlag(Use.Copy));
        return address;
    }

    public Value Shared(CppObject? value, Class type, Use use)
    {
        nint address = Object(value, type, use);
        if (address == 0)
            return default;
        Handle whole = value!.__handle.Whole;
        nint share = whole.Share();
        (transfers ??= []).Add(whole.LeaveWith);
        return new(address, 1, share);
    }

    public nint Closure(Delegate? closure) => closure == null ? 0 : NewLink(closure, isStrong: true).Context;

    public nint Implementation(CppObject implementation) => NewLink(implementation, isStrong: false).Context;

    Link NewLink(object target, bool isStrong)
    {
        (links ??= []).Add(new Link(target, isStrong));
        return links[^1];
    }

    /// <summary>Every argument has been converted, so C++ is sure to get them.</summary>
    public void Start()
    {
        isStarted = true;
        isRetaining = false;
        given?.ForEach(handle => handle.Give());
        if (!Constructs)
            HandOver(Keeper);
    }

    void HandOver(Anchor keeper)
    {
        given?.ForEach(handle => handle.LeaveWith(keeper));
        transfers?.ForEach(transfer => transfer(keeper));
        if (field != null)
            replaced = keeper.Replace(selfHandle?.Address ?? 0, field, [.. retained!]);
        else
            retained?.ForEach(keeper.Hold);
    }

    // From C++

    /// <summary>Throws what C++ threw. `copies` are those of the arguments, which the result may point into.</summary>
    public void Finish(Value error = default, nint copies = 0)
    {
        Wire.Check(error);
        kept = copies;
        writtenRuns?.ForEach(run => run.CopyBack());
    }

    public Value Receive(Value value)
    {
        (received ??= []).Add(value.Kept);
        return value;
    }

    /// <summary>Adds what must stay alive for a pointer into the source, or for a copy of it.</summary>
    static void AddNeeds(List<object> needs, Handle source, bool isCopied, int mostLenders = int.MaxValue)
    {
        // The next iterator points where the last one did, and not into it.
        bool isPeer = isCopied && source is { IsOwned: true, Class.IsView: true, Lenders: not [] };
        if (isPeer || !source.IsOwned)
            needs.AddRange(source.Lenders.AsSpan(0, Math.Min(source.Lenders.Length, mostLenders)));
        if (!isPeer && source.Anchor != null)
            needs.Add(source.Anchor);
        source.Anchor?.AddFieldsTo(needs);
    }

    /// <summary>What a result may point into, the oldest first. `type` is null if it is borrowed.</summary>
    object[] LendersFor(Class? type)
    {
        List<object> needs = [];
        if (selfHandle != null)
            AddNeeds(needs, selfHandle, isCopied: selfHandle.Class == type, MostInherited);
        for (int i = 0; i < arguments?.Count; i++)
            AddNeeds(needs, arguments[i], isCopied: arguments[i].Class == type, MostInherited);
        if (lent != null)
            needs.AddRange(lent);
        return needs.Count > MostInherited ? [.. needs.Distinct()] : [.. needs];
    }

    public CppObject? Wrap(nint address, Class type, Use use)
    {
        if (Link.ImplementationAt(address, type) is not CppObject own)
            return WrapAnew(address, type, use);
        if (use.HasFlag(Use.Owned))
            own.__handle.Adopt();
        return own;
    }

    CppObject? WrapAnew(nint address, Class type, Use use)
    {
        bool isInConst = use.HasFlag(Use.Part) && selfHandle is { IsConst: true };
        CppObject? wrapper = type.Borrow(address, isConst: isInConst || !use.HasFlag(Use.Change));
        if (wrapper is null)
            return null;
        Handle handle = wrapper.__handle;
        if (use.HasFlag(Use.Owned))
        {
            Own(handle, type.Destroy);
        }
        else if (use.HasFlag(Use.Brief))
        {
            handle.IsPart = true;
            handle.Own(null, isBrief: true);
            (brief ??= []).Add(handle);
        }
        else
        {
            Lend(handle, use);
        }
        return wrapper;
    }

    void Own(Handle handle, Action<nint>? destroy)
    {
        handle.Lenders = lends ? LendersFor(handle.Class) : [];
        handle.Own(destroy);
        if (lends && handle.Class.IsView && selfHandle != null)
        {
            handle.Viewed = selfHandle.Class.IsView ? selfHandle.Viewed : selfHandle.Anchor?.Life;
            handle.Loan = selfHandle.Loan;
        }
        // A view with memory of its own must outlive its copies, which empty lenders tell AddNeeds.
        if (kept != 0 || retained is [_, ..])
            handle.Lenders = [];
        (handle.Anchor!.Life.Kept, kept) = (kept, 0);
    }

    void Lend(Handle handle, Use use)
    {
        Handle? around = use.HasFlag(Use.Part) || selfHandle?.Contains(handle.Address) == true
            ? selfHandle
            : arguments?.Find(argument => argument.Contains(handle.Address));
        handle.Anchor = (around ?? selfHandle)?.Anchor;
        handle.Viewed = (around ?? selfHandle)?.Viewed;
        handle.Loan = loan ?? (around ?? selfHandle)?.Loan;
        handle.IsPart = use.HasFlag(Use.Part) || around is { IsOwned: true } or { IsPart: true };
        if (around != null)
            handle.Lenders = around.Lenders;
        else if (arguments != null || lent != null)
            handle.Lenders = LendersFor(null);
        else
            handle.Lenders = selfHandle?.Lenders ?? [];
    }

    /// <summary>A cell that C++ has left alone keeps its wrapper.</summary>
    public CppObject? Rewrap(CppObject? before, nint address, Class type, Use use) =>
        before is not null && before.__handle.As(type) == address ? before : Wrap(address, type, use);

    public CppObject? WrapShared(Value value, Class type, Use use)
    {
        CppObject? wrapper = WrapAnew(value.Data, type, use | Use.Owned);
        if (wrapper?.__handle.Anchor!.Life is Life life)
            (life.Destroy, life.Share) = (null, value.Kept);
        else
            Shim.Release(value.Kept);
        return wrapper;
    }

    /// <summary>Makes the wrapper stand for a new object.</summary>
    public void Made(CppObject wrapper, nint address, Class type, Action<nint>? destroyImplemented = null)
    {
        Handle handle = new(type, address, isConst: false);
        Own(handle, destroyImplemented ?? type.Destroy);
        if (destroyImplemented != null)
        {
            handle.Link = links!.Find(link => ReferenceEquals(link.Target, wrapper))!;
            handle.Link.Register(handle, destroyImplemented);
            handle.Anchor!.Implementation = wrapper;
        }
        HandOver(handle.Anchor!);
        wrapper.__handle = handle;
    }
}
