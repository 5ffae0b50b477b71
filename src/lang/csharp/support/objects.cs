using global::System;
using global::System.Collections.Concurrent;
using global::System.Collections.Generic;
using global::System.Linq;
using global::System.Runtime.CompilerServices;
using global::System.Runtime.InteropServices;
using global::System.Text;
using global::System.Text.Unicode;
using global::System.Threading;

/// <summary>Chooses the constructor that makes no C++ object.</summary>
internal struct Blank;

/// <summary>What the shim can do with the objects of one class. Their size is 0 unless it is known.</summary>
internal sealed class Class(
    string name, int size, bool isView, Func<CppObject> newWrapper, Action<nint>? destroy, Func<nint, nint>? share,
    (Class, Func<nint, nint>)[] ancestors)
{
    public readonly string Name = name;
    public readonly int Size = size;
    public readonly bool IsView = isView;
    public readonly Action<nint>? Destroy = destroy;
    public readonly Func<nint, nint>? Share = share;
    public readonly (Class Class, Func<nint, nint> Upcast)[] Ancestors = ancestors;

    /// <summary>C# has implemented it, or a class that derives from it.</summary>
    public volatile bool IsImplemented;

    public nint Upcast(nint address, Class wanted)
    {
        if (this == wanted)
            return address;
        foreach (var (ancestor, upcast) in Ancestors)
            if (ancestor == wanted)
                return upcast(address);
        throw new InvalidCastException($"a {Name} has more than one {wanted.Name}");
    }

    public CppObject? Borrow(nint address, bool isConst = false)
    {
        if (address == 0)
            return null;
        CppObject wrapper = newWrapper();
        wrapper.__handle = new Handle(this, address, isConst);
        return wrapper;
    }

    /// <summary>Copies plain objects into one block, and returns the first.</summary>
    public unsafe CppObject? Run(CppObject[]? items, int align)
    {
        if (items == null || items.Length == 0)
            return null;
        nint start = (nint)NativeMemory.AlignedAlloc((nuint)items.Length * (nuint)Size, (nuint)align);
        CppObject first = Borrow(start)!;
        first.__handle.Own(address => NativeMemory.AlignedFree((void*)address));
        first.__handle.Originals = [.. items];
        for (int i = 0; i < items.Length; i++)
            Buffer.MemoryCopy((void*)items[i].__handle.As(this), (void*)(start + i * (nint)Size), Size, Size);
        return first;
    }
}

/// <summary>A C++ object. Two are equal if they stand for the same one.</summary>
public abstract class CppObject : IDisposable
{
    internal Handle __handle = null!;

    /// <summary>Its address, as the class that it was made or returned as.</summary>
    public nint NativeAddress => __handle.As(__handle.Class);

    /// <summary>Whether C++ gave it as const.</summary>
    public bool IsConst => __handle.IsConst;

    /// <summary>Destroys the object if it is owned. It cannot be used afterwards.</summary>
    public void Dispose() => __handle?.Close();

    /// <summary>Leaves the object for C++ to destroy, and returns its address.</summary>
    public nint Disown() => __handle.Disown();

    public override bool Equals(object? other) => other is CppObject that && __handle.IsSameAs(that.__handle);

    // The address depends on the class that an object is seen as, so it is taken as its first base.
    public override int GetHashCode() => __handle.Identity.GetHashCode();

    public static bool operator ==(CppObject? left, CppObject? right) => Equals(left, right);

    public static bool operator !=(CppObject? left, CppObject? right) => !Equals(left, right);

    internal virtual void __Destroyed() { }
}

/// <summary>An array that is a field of a C++ object, or a variable.</summary>
public sealed class CppArray<T>(int length, Func<int, T> read, Action<int, T>? write) : IReadOnlyList<T>
{
    public int Count => length;

    public T this[int index]
    {
        get => read(Checked(index));
        set => (write ?? throw new InvalidOperationException("the array cannot be assigned"))(Checked(index), value);
    }

    int Checked(int index) => (uint)index < (uint)length ? index : throw new IndexOutOfRangeException();

    public IEnumerator<T> GetEnumerator() => Enumerable.Range(0, length).Select(read).GetEnumerator();

    global::System.Collections.IEnumerator global::System.Collections.IEnumerable.GetEnumerator() => GetEnumerator();
}

/// <summary>The state of a CppObject. It is kept apart, so that its names are not in the way of C++'s.</summary>
internal sealed unsafe class Handle(Class type, nint start, bool isConst)
{
    public readonly Class Class = type;
    public readonly nint Address = start;
    public readonly bool IsConst = isConst;

    /// <summary>Its own, or that of the object that it was borrowed from. Null if that is not known.</summary>
    public Anchor? Anchor;

    /// <summary>The other anchors and the memory that it may point into.</summary>
    public object[] Lenders = [];

    /// <summary>What a run was copied from.</summary>
    public CppObject[]? Originals;

    /// <summary>Set if C# implements its virtual methods.</summary>
    public Link? Link;

    /// <summary>It lies inside another object, so it cannot be destroyed alone.</summary>
    public bool IsPart;

    /// <summary>If it is a view, such as an iterator, the object that it shows.</summary>
    public Life? Viewed;

    /// <summary>Set if it is an item of a field, or was borrowed from one.</summary>
    public Loan? Loan;

    Handle? castFrom;
    bool isOwned, isClosed;
    nint identity;

    /// <summary>A cast has no state of its own.</summary>
    public Handle Whole => castFrom ?? this;

    public bool IsOwned => Whole.isOwned;

    bool IsUsable =>
        !Whole.isClosed && Whole.Anchor?.Life.IsOver != true && Whole.Viewed?.IsOver != true &&
        Whole.Loan?.IsOver != true;

    public nint As(Class wanted, bool changes = false)
    {
        if (!IsUsable)
            throw new ObjectDisposedException(Class.Name, "it, or its owner, was disposed of, replaced or given to C++");
        if (changes && IsConst)
            throw new InvalidOperationException($"this {Class.Name} is const");
        return Class.Upcast(Address, wanted);
    }

    public nint Identity
    {
        get
        {
            if (identity == 0 && IsUsable)
                identity = FirstBaseOf(Class, Address);
            return identity;
        }
    }

    static nint FirstBaseOf(Class of, nint address) =>
        of.Ancestors is [var (first, upcast), ..] ? FirstBaseOf(first, upcast(address)) : address;

    bool IsKindOf(Class other) =>
        Class == other || Class.Ancestors.Any(each => each.Class == other);

    public bool IsSameAs(Handle other) =>
        Whole == other.Whole || IsUsable && other.IsUsable &&
        (IsKindOf(other.Class) ? As(other.Class) == other.Address
            : other.IsKindOf(Class) && other.As(Class) == Address);

    public bool Contains(nint address) => unchecked((nuint)(address - Address)) < (nuint)Math.Max(Class.Size, 1);

    /// <summary>Gives it an anchor of its own, which keeps all that it has needed so far.</summary>
    public void Own(Action<nint>? destroy, bool isBrief = false)
    {
        Anchor own = new(new Life(Address, destroy)) { IsBrief = isBrief };
        if (Anchor != null)
            own.Hold(Anchor);
        foreach (object lender in Lenders)
            own.Hold(lender);
        (Anchor, isOwned) = (own, true);
    }

    public void Adopt()
    {
        As(Class);
        if (IsOwned)
            return;
        if (Whole is { Link: Link link } implementation)
        {
            (implementation.isOwned, implementation.Anchor!.Life.Destroy) = (true, link.Destroy);
            link.Weaken();
            return;
        }
        if (Whole.IsPart || Class.Destroy == null)
            throw new InvalidOperationException($"this {Class.Name} cannot be destroyed on its own");
        (Anchor, Lenders, castFrom, Viewed, Loan) = (Whole.Anchor, Whole.Lenders, null, null, null);
        Own(Class.Destroy);
    }

    public void CheckCanBeGiven()
    {
        if (!IsOwned || Whole.IsPart || Whole.Originals != null)
            throw new ArgumentException($"this {Class.Name} is borrowed; adopt it first if it is yours to give");
        if (Whole.Anchor!.Life.Share != 0)
            throw new ArgumentException($"this {Class.Name} is shared, so it cannot have one owner");
    }

    /// <summary>C++ owns it from now on. Only an implementation is told when it is destroyed.</summary>
    public void Give() => (isOwned, isClosed, Anchor!.Life.Destroy) = (false, Link == null, null);

    /// <summary>C++ may keep it for longer than C# does, so the receiver must keep what it needs.</summary>
    public void LeaveWith(Anchor receiver)
    {
        if (Link != null)
            Link.Strengthen();
        else if (Anchor!.HoldsAny)
            receiver.Hold(Anchor);
    }

    public nint Disown()
    {
        nint address = As(Class);
        Handle whole = Whole;
        if (IsOwned)
        {
            CheckCanBeGiven();
            whole.Anchor!.Life.Destroy = null;
            whole.isOwned = false;
            whole.LeaveWith(Anchor.Forever);
        }
        if (whole is { Link: null, IsPart: false, Anchor: Anchor owner })
            (whole.Lenders, whole.Anchor) = ([.. whole.Lenders, owner], null);
        return address;
    }

    /// <summary>Its share, which is made now if it has had one owner so far.</summary>
    public nint Share()
    {
        Handle whole = Whole;
        Life? life = whole.isOwned || whole.IsPart ? whole.Anchor?.Life : null;
        lock (Life.Guard)
            if (life is { Share: 0 } && whole is { isOwned: true, IsPart: false, Originals: null } &&
                whole.Class.Share is { } share)
                (life.Share, life.Destroy) = (share(whole.Address), null);
        if (life is not { Share: not 0 })
            throw new ArgumentException($"this {Class.Name} is borrowed, so it cannot be shared");
        return life.Share;
    }

    public void Close()
    {
        Handle whole = Whole;
        bool wasOwned = whole.isOwned;
        whole.isOwned = false;
        // C++ may go on calling an implementation that it owns or shares.
        whole.isClosed = whole.Link == null;
        if (wasOwned)
            whole.Anchor!.Dispose(staysUsable: whole.Link != null);
    }

    /// <summary>The same object as another class, or null if the address is.</summary>
    public CppObject? Cast(Class to, nint address)
    {
        CppObject? cast = to.Borrow(address, IsConst);
        if (cast is not null)
            cast.__handle.castFrom = Whole;
        return cast;
    }

    public CppObject ElementAt(Class of, int index)
    {
        if (index < 0 || index >= (Originals?.Length ?? int.MaxValue))
            throw new IndexOutOfRangeException();
        CppObject element = of.Borrow(As(of) + index * (nint)of.Size, IsConst)!;
        Handle part = element.__handle;
        (part.Anchor, part.Lenders, part.Loan, part.IsPart) = (Whole.Anchor, Whole.Lenders, Whole.Loan, true);
        return element;
    }

    /// <summary>Shows the objects that a run was made of what C++ has written to it.</summary>
    public void CopyBack()
    {
        for (int i = 0; i < Originals!.Length; i++)
            if (Originals[i].__handle is { IsConst: false, IsUsable: true } original)
                Buffer.MemoryCopy(
                    (void*)(Address + i * (nint)Class.Size), (void*)original.As(Class), Class.Size, Class.Size);
    }
}
