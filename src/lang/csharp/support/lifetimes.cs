// .NET finalizes unreachable objects in any order, but C++ needs a database to be destroyed before its
// comparator. So each owned object has two halves. Anchors refer to what they need, which keeps that from
// the collector. Lives refer the other way, and never to an anchor. When an anchor is finalized, all that
// needs it is unreachable too, so its life can end theirs first.

/// <summary>What has to be destroyed or released for one C++ object.</summary>
internal sealed class Life(nint address, Action<nint>? destroy)
{
    /// <summary>Guards the links between lives. It is never held while a destructor runs.</summary>
    public static readonly object Guard = new();

    public Action<nint>? Destroy = destroy;

    /// <summary>A share in the object, and the copies of its constructor's arguments.</summary>
    public nint Share, Kept;

    public volatile bool IsOver;

    Dictionary<Life, int>? dependents;
    HashSet<Life>? needs;
    bool isVisited;

    /// <summary>Counts one more or one fewer reason why this needs the other.</summary>
    public void Need(Life other, int change)
    {
        int count = (other.dependents ??= []).GetValueOrDefault(this) + change;
        if (count > 0)
        {
            other.dependents[this] = count;
            (needs ??= []).Add(other);
        }
        else
        {
            other.dependents.Remove(this);
            needs?.Remove(other);
        }
    }

    /// <summary>Destroys the object. Returns false if others may still point to its arguments.</summary>
    public bool End(bool isUnreachable)
    {
        Interlocked.Exchange(ref Destroy, null)?.Invoke(address);
        if (Interlocked.Exchange(ref Share, 0) is not 0 and nint share)
            Shim.Release(share);
        lock (Guard)
        {
            if (!isUnreachable && dependents?.Count > 0)
                return false;
            foreach (Life needed in needs ?? [])
                needed.dependents!.Remove(this);
            needs = null;
        }
        if (Interlocked.Exchange(ref Kept, 0) is not 0 and nint kept)
            Shim.Release(kept);
        return true;
    }

    /// <summary>This life and all that need it, each after those that need it.</summary>
    public List<Life> InOrderOfEnding()
    {
        if (dependents == null)
            return [this];
        List<Life> order = [];
        Stack<(Life Life, bool IsExpanded)> pending = new([(this, false)]);
        lock (Guard)
            while (pending.TryPop(out var next))
            {
                if (next.IsExpanded)
                    order.Add(next.Life);
                if (next.Life.isVisited)
                    continue;
                next.Life.isVisited = true;
                pending.Push((next.Life, true));
                foreach (Life dependent in next.Life.dependents?.Keys ?? Enumerable.Empty<Life>())
                    pending.Push((dependent, false));
            }
        return order;
    }
}

/// <summary>Keeps an owned object alive, with the objects and the memory that C++ has pointers to.</summary>
internal sealed class Anchor(Life life)
{
    /// <summary>Stands for the objects that C++ owns.</summary>
    public static readonly Anchor Forever = new(new Life(0, null));

    public readonly Life Life = life;

    /// <summary>A destructor may call the methods that C# implements.</summary>
    public CppObject? Implementation;

    /// <summary>Its object is only lent to a callback, and goes on in C++ afterwards.</summary>
    public bool IsBrief;

    /// <summary>Has the loans of the object's fields.</summary>
    public Loan Loans => LazyInitializer.EnsureInitialized(ref loans, () => new());

    Loan? loans;
    HashSet<object>? held;
    Dictionary<string, byte[]>? texts;
    Dictionary<(nint Object, string Name), object[]>? fields;

    ~Anchor() => Life.InOrderOfEnding().ForEach(each => each.End(isUnreachable: true));

    public bool HoldsAny => held != null || texts != null || fields != null || Life.Kept != 0;

    /// <summary>Adds what its fields point to now, which a copy of the object points to for good.</summary>
    public void AddFieldsTo(List<object> needs)
    {
        if (fields != null)
            lock (Life.Guard)
                needs.AddRange(fields.Values.SelectMany(values => values));
    }

    void Count(object needed, int change)
    {
        if (needed is Anchor other && other != this)
            Life.Need(other.Life, change);
    }

    public void Hold(object needed)
    {
        lock (Life.Guard)
            if (needed != this && (held ??= []).Add(needed))
                Count(needed, 1);
    }

    /// <summary>A text that is passed again and again is kept once.</summary>
    public byte[] HoldText(string text, Func<byte[]> encode)
    {
        lock (Life.Guard)
            return (texts ??= []).TryGetValue(text, out byte[]? bytes) ? bytes : texts[text] = encode();
    }

    /// <summary>Returns what the field needed before.</summary>
    public object[] Replace(nint owner, string field, object[] needed)
    {
        lock (Life.Guard)
        {
            object[] before = (fields ??= []).GetValueOrDefault((owner, field), []);
            fields[(owner, field)] = needed;
            Array.ForEach(needed, each => Count(each, 1));
            Array.ForEach(before, each => Count(each, -1));
            return before;
        }
    }

    /// <summary>Keeps things until so many bytes have followed them, and the user no longer points into them.</summary>
    public void HoldRecent(Handle? user, string parameter, int mostBytes, List<object> things)
    {
        var key = (user?.Address ?? 0, parameter);
        lock (Life.Guard)
        {
            Recent recent = (fields ??= []).GetValueOrDefault(key) is [Recent known] ? known : new([]);
            recent = recent.Size < mostBytes ? recent : recent.Trimmed(user);
            fields[key] = [recent];
            things.ForEach(recent.Add);
        }
    }

    public void Dispose(bool staysUsable)
    {
        // An implementation that C++ has a share in goes on needing what it holds.
        if (staysUsable && Interlocked.Exchange(ref Life.Share, 0) is not 0 and nint share)
        {
            Shim.Release(share);
            return;
        }
        if (Life.End(isUnreachable: false))
            GC.SuppressFinalize(this);
        Life.IsOver = true;
    }
}

/// <summary>The context by which C++ finds a closure or an implementation.</summary>
internal sealed unsafe class Link
{
    /// <summary>Each implementation, by its address as each of its classes.</summary>
    static readonly ConcurrentDictionary<(nint, Class), Link> Implementations = [];

    readonly WeakReference target;
    (nint, Class)[] keys = [];
    object? strongTarget;
    Anchor? results;

    /// <summary>While C# owns an implementation, only C#'s own references may keep it alive.</summary>
    public Link(object target, bool isStrong)
    {
        this.target = new WeakReference(target, trackResurrection: true);
        strongTarget = isStrong ? target : null;
        Context = GCHandle.ToIntPtr(GCHandle.Alloc(this));
    }

    public static nint Releaser => (nint)(delegate* unmanaged[Cdecl]<nint, void>)&Release;

    public nint Context { get; }

    public object Target => target.Target!;

    /// <summary>Keeps the objects that a callback has given C++ pointers to.</summary>
    public Anchor Results =>
        (Target as CppObject)?.__handle?.Anchor
        ?? LazyInitializer.EnsureInitialized(ref results, () => new(new(0, null)));

    public static Link Of(nint context) => (Link)GCHandle.FromIntPtr(context).Target!;

    /// <summary>How to destroy an implementation, whenever C# owns it.</summary>
    public Action<nint>? Destroy { get; private set; }

    /// <summary>When C++ gives an implementation back, it is the same object in C#.</summary>
    public void Register(Handle handle, Action<nint> destroy)
    {
        Class own = handle.Class;
        Destroy = destroy;
        keys = [(handle.Address, own), .. own.Ancestors.Select(each => (each.Upcast(handle.Address), each.Class))];
        foreach (var key in keys)
            (Implementations[key], key.Item2.IsImplemented) = (this, true);
    }

    public static CppObject? ImplementationAt(nint address, Class type) =>
        type.IsImplemented && Implementations.TryGetValue((address, type), out Link? link)
            ? link.Target as CppObject
            : null;

    public void Strengthen() => strongTarget = Target;

    public void Weaken() => strongTarget = null;

    public void Free()
    {
        foreach (var key in keys)
            Implementations.TryRemove(key, out _);
        GCHandle.FromIntPtr(Context).Free();
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    static void Release(nint context)
    {
        if (context == 0)
            return;
        Link link = Of(context);
        link.Free();
        if (link.Target is not CppObject { __handle.Anchor.Life: Life life } implementation)
            return;
        (life.Destroy, life.IsOver) = (null, true);
        try
        {
            implementation.__Destroyed();
        }
        catch (Exception error)
        {
            Report(error);
        }
    }

    /// <summary>An exception cannot unwind through C++.</summary>
    public static void Report(Exception error) =>
        Console.Error.WriteLine($"Exception ignored in a call from C++: {error}");
}

/// <summary>The functions that C++ calls for the virtual methods of one class.</summary>
internal sealed class Methods((nint Entry, Func<CppObject, Delegate>? Bind)[] overrides)
{
    readonly ConditionalWeakTable<Type, nint[]> tables = [];

    /// <summary>A method that the subclass leaves alone is null, so C++ runs its own.</summary>
    public nint[] For(CppObject implementation, Type declaring) => tables.GetValue(implementation.GetType(), _ =>
        [Link.Releaser, .. overrides.Select(each =>
            each.Bind?.Invoke(implementation).Method.DeclaringType == declaring ? 0 : each.Entry)]);
}

/// <summary>The memory that one parameter of a method was given lately, in two generations.</summary>
internal sealed unsafe class Recent(List<object> older)
{
    /// <summary>About what one more thing costs, apart from its own bytes.</summary>
    const int Overhead = 256;

    readonly List<object> newer = [];

    public long Size { get; private set; }

    static (nint Start, long Size) ExtentOf(object thing) => thing switch
    {
        byte[] pinned => (Marshal.UnsafeAddrOfPinnedArrayElement(pinned, 0), pinned.Length),
        Pinning pinning => (pinning.Start, pinning.Size),
        _ => (0, -1),
    };

    public void Add(object thing)
    {
        newer.Add(thing);
        Size += Overhead + ExtentOf(thing).Size;
    }

    static bool PointsTo(Handle? user, object thing)
    {
        var (start, size) = ExtentOf(thing);
        for (int i = 0; i < user?.Class.Size / sizeof(nint); i++)
            if (unchecked((long)(((nint*)user!.Address)[i] - start)) is >= 0 and long offset && offset <= size)
                return true;
        return false;
    }

    /// <summary>This one is left whole, because a copy of the object may have it too.</summary>
    public Recent Trimmed(Handle? user) => new([.. older.Where(each => PointsTo(user, each)), .. newer]);
}

/// <summary>Keeps the caller's own memory in place for as long as it can itself be reached.</summary>
internal sealed unsafe class Pinning(global::System.Buffers.MemoryHandle handle, long size)
{
    public readonly long Size = size;

    public nint Start => (nint)handle.Pointer;

    ~Pinning() => handle.Dispose();
}

/// <summary>Stands for the objects that a field's container or unique_ptr holds, until it is assigned to.</summary>
internal sealed class Loan
{
    public volatile bool IsOver;

    /// <summary>The loans of those objects' own fields, by address.</summary>
    Dictionary<ulong, Loan>? fields;

    public Loan At(ulong place)
    {
        lock (Life.Guard)
            return (fields ??= []).TryGetValue(place, out Loan? loan) ? loan : fields[place] = new();
    }

    public void EndWithin(ulong start, ulong size)
    {
        if (fields == null)
            return;
        lock (Life.Guard)
        {
            Stack<Loan> pending = [];
            IEnumerable<ulong> places = size < (ulong)fields.Count
                ? Enumerable.Range(0, (int)size).Select(offset => start + (ulong)offset)
                : [.. fields.Keys.Where(place => unchecked(place - start) < size)];
            foreach (ulong place in places)
                if (fields.Remove(place, out Loan? loan))
                    pending.Push(loan);
            while (pending.TryPop(out Loan? loan))
            {
                loan.IsOver = true;
                foreach (Loan inner in loan.fields?.Values ?? Enumerable.Empty<Loan>())
                    pending.Push(inner);
            }
        }
    }
}
