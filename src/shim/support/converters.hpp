// A converter has `in`, which makes a C++ value from its wire form, and `out`, which does the reverse.
namespace sdkbind {
namespace {

template <class T, class Wire> struct number {
    using wire = Wire;
    static plain<T> in(Wire number, keeper &) { return static_cast<plain<T>>(number); }
    static Wire out(plain<T> number, keeper &) { return static_cast<Wire>(number); }
};

template <class T> struct pointer {
    using wire = void *;
    static plain<T> in(void *pointer, keeper &) { return (plain<T>)pointer; }
    static void *out(plain<T> pointer, keeper &) { return (void *)pointer; }
};

template <class T> struct referred {
    using wire = void *;
    using target = typename std::remove_reference<T>::type;
    static T in(void *pointer, keeper &)
    {
        if (!pointer)
            throw failure("a callback gave nothing to refer to");
        return static_cast<T>(*(target *)pointer);
    }
    static void *out(const target &object, keeper &) { return address(object); }
};

template <class T> struct copied {
    using wire = void *;
    static plain<T> in(void *object, keeper &)
    {
        return plain<T>(static_cast<passed<plain<T>>>(*static_cast<plain<T> *>(object)));
    }
    template <class U> static void *out(U &&object, keeper &)
    {
        return new plain<T>(std::forward<U>(object));
    }
};

template <class T> struct unique {
    using wire = void *;
    using element = typename plain<T>::element_type;
    static plain<T> in(void *object, keeper &) { return plain<T>(static_cast<element *>(object)); }
    template <class U> static void *out(U &&owner, keeper &) { return (void *)owner.release(); }
};

// A unique_ptr that is only looked at.
template <class T> struct peeked {
    using wire = void *;
    struct loan : kept {
        plain<T> owner;
        ~loan() override { static_cast<void>(owner.release()); }
    };
    static const plain<T> &in(void *object, keeper &memory)
    {
        loan *made = memory.add(new loan);
        made->owner.reset(static_cast<typename plain<T>::pointer>(object));
        return made->owner;
    }
    static void *out(const plain<T> &owner, keeper &) { return (void *)owner.get(); }
};

template <class T, class Share> struct shared {
    using wire = value;
    static plain<T> in(value given, keeper &)
    {
        if (given.data && !given.kept)
            throw failure("a shared_ptr needs a share in its object");
        if (!given.data)
            return plain<T>();
        return plain<T>(static_cast<holder<Share> *>(static_cast<kept *>(given.kept))->held,
                        static_cast<typename plain<T>::element_type *>(given.data));
    }
    template <class U> static value out(U &&owner, keeper &)
    {
        void *object = (void *)owner.get();
        kept *share = object ? new holder<Share>(Share(std::forward<U>(owner))) : nullptr;
        return {object, 0, share};
    }
};

template <class T, bool is_view> struct text {
    using wire = value;
    static plain<T> in(value given, keeper &memory)
    {
        if (is_view && memory.lifetime == keeper::lasting)
            given = copy_text(static_cast<char *>(given.data), given.size, memory);
        return plain<T>(given.data ? static_cast<char *>(given.data) : "", given.size);
    }
    static value out(const plain<T> &text, keeper &memory)
    {
        if (memory.lifetime == keeper::lent)
            return {const_cast<char *>(text.data()), text.size(), nullptr};
        return copy_text(text.data(), text.size(), memory);
    }
};

template <class Item, class U> value give_one(U &&object, keeper &memory)
{
    typename Item::wire *item = memory.array<typename Item::wire>(1);
    *item = Item::out(std::forward<U>(object), memory);
    return {item, 1, nullptr};
}

template <class Item> typename Item::wire item_at(value given, std::size_t index = 0)
{
    return static_cast<typename Item::wire *>(given.data)[index];
}

// A C string that may point into an argument, and so is copied while that is still there.
struct c_text {
    using wire = value;
    static value out(const char *text, keeper &memory)
    {
        if (!text)
            return value();
        value *item = memory.array<value>(1);
        *item = copy_text(text, std::strlen(text), memory);
        return {item, 1, nullptr};
    }
};

template <class T> auto reserve(T &items, std::size_t count, int) -> decltype(items.reserve(count))
{
    items.reserve(count);
}

template <class T> void reserve(T &, std::size_t, long) {}

template <class T, class Item> struct sequence {
    using wire = value;
    template <class U = plain<T>> static U in(value given, keeper &memory)
    {
        using element = typename U::value_type;
        constexpr bool is_as_it_is =
            std::is_arithmetic<element>::value && std::is_same<element, typename Item::wire>::value;
        return from<U>(given, memory, std::integral_constant<bool, is_as_it_is>());
    }
    template <class U> static U from(value given, keeper &, std::true_type)
    {
        auto *numbers = static_cast<typename Item::wire *>(given.data);
        return U(numbers, numbers + given.size);
    }
    template <class U> static U from(value given, keeper &memory, std::false_type)
    {
        U items;
        sdkbind::reserve(items, given.size, 0);
        for (std::size_t i = 0; i < given.size; i++)
            items.insert(items.end(), Item::in(item_at<Item>(given, i), memory));
        return items;
    }
    template <class U> static value out(U &&items, keeper &memory)
    {
        typename Item::wire *all = memory.array<typename Item::wire>(items.size()), *next = all;
        for (auto &&item : items)
            *next++ = Item::out(like<U>(item), memory);
        return {all, items.size(), nullptr};
    }
};

template <class E, class T> T view_of(E *items, std::size_t count, T *)
{
    return T(items, count);
}

// C++ cannot make one whose length is known only now. In every library, it is two words.
template <class E>
std::initializer_list<E> view_of(E *items, std::size_t count, std::initializer_list<E> *)
{
#ifdef _MSVC_STL_VERSION
    return std::initializer_list<E>(items, items + count);
#else
    struct {
        E *items;
        std::size_t count;
    } words = {items, count};
    std::initializer_list<E> list;
    static_assert(sizeof list == sizeof words, "an initializer_list is an address and a count");
    std::memcpy(static_cast<void *>(&list), &words, sizeof words);
    return list;
#endif
}

template <class T, class Item> struct span : sequence<T, Item> {
    static plain<T> in(value given, keeper &memory)
    {
        using element = typename plain<T>::value_type;
        run<element> *made = memory.add(new run<element>(given.size));
        for (; made->count < given.size; made->count++)
            ::new (made->items + made->count)
                element(Item::in(item_at<Item>(given, made->count), memory));
        return view_of(made->items, made->count, static_cast<plain<T> *>(nullptr));
    }
};

// A span of numbers is the other side's own memory, for as long as a call lasts.
template <class T, class Item> struct number_span {
    using wire = value;
    using element = typename plain<T>::element_type;
    static plain<T> in(value given, keeper &memory)
    {
        if (memory.lifetime == keeper::lasting && std::is_const<element>::value)
            return span<T, Item>::in(given, memory);
        return plain<T>(static_cast<element *>(given.data), given.size);
    }
    static value out(plain<T> items, keeper &memory)
    {
        if (memory.lifetime == keeper::lent)
            return {(void *)items.data(), items.size(), nullptr};
        return span<T, Item>::out(items, memory);
    }
};

template <class T, class Item> struct optional {
    using wire = value;
    static plain<T> in(value given, keeper &memory)
    {
        return given.size ? plain<T>(Item::in(item_at<Item>(given), memory)) : plain<T>();
    }
    template <class U> static value out(U &&maybe, keeper &memory)
    {
        return maybe ? give_one<Item>(like<U>(*maybe), memory) : value();
    }
};

// A pointer to something that is converted, such as `const std::string *`.
template <class T, class Item> struct pointed {
    using wire = value;
    static plain<T> in(value given, keeper &memory)
    {
        return given.size ? &memory.hold(Item::in(item_at<Item>(given), memory)) : nullptr;
    }
    static value out(plain<T> pointer, keeper &memory)
    {
        return pointer ? give_one<Item>(*pointer, memory) : value();
    }
};

template <class T, class First, class Second> struct pair {
    using wire = value;
    static plain<T> in(value given, keeper &memory)
    {
        value *both = static_cast<value *>(given.data);
        return plain<T>(First::in(item_at<First>(both[0]), memory),
                        Second::in(item_at<Second>(both[1]), memory));
    }
    template <class U> static value out(U &&pair, keeper &memory)
    {
        value *both = memory.array<value>(2);
        both[0] = give_one<First>(like<U>(pair.first), memory);
        both[1] = give_one<Second>(like<U>(pair.second), memory);
        return {both, 2, nullptr};
    }
};

// Stands in for the caller's variable while the callee may replace it.
template <class T, class Item> struct cell {
    typename Item::wire *wire;
    plain<T> held;
    cell(void *given, keeper &memory)
        : wire(static_cast<typename Item::wire *>(given)),
          held(wire ? Item::in(*wire, memory) : plain<T>())
    {
    }
    plain<T> *get() { return wire ? &held : nullptr; }
    void store(value *to) { *to = give<Item>(std::move(held)); }
    void store(void **to)
    {
        keeper memory;
        *to = Item::out(std::move(held), memory);
    }
    void store()
    {
        if (wire)
            store(wire);
    }
};

// An element of an array of any rank.
template <class T> T &element(T &only, std::size_t)
{
    return only;
}

template <class T, std::size_t count>
typename std::remove_all_extents<T>::type &element(T (&items)[count], std::size_t index)
{
    constexpr std::size_t each = sizeof(T) / sizeof(typename std::remove_all_extents<T>::type);
    if (index / each >= count)
        throw failure("the index is past the end of the array");
    return sdkbind::element(items[index / each], index % each);
}

template <class F> auto with_va_list(F *call, ...) -> decltype((*call)(std::declval<va_list &>()))
{
    struct list {
        va_list all;
        ~list() { va_end(all); }
    } arguments;
    va_start(arguments.all, call);
    return (*call)(arguments.all);
}

} // namespace
} // namespace sdkbind
