// What the functions below share. A converter has `in`, which makes a C++ value from its wire form,
// and `out`, which does the reverse.
#include <atomic>
#include <cstdarg>
#include <cstddef>
#include <cstring>
#include <exception>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <utility>

#ifdef _WIN32
#define SDKBIND_EXPORT extern "C" __declspec(dllexport)
#else
#define SDKBIND_EXPORT extern "C" __attribute__((visibility("default")))
#endif

// The shim uses everything that is declared, whether or not a person would.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wdelete-non-virtual-dtor"
#pragma GCC diagnostic ignored "-Wdeprecated"
#pragma GCC diagnostic ignored "-Wdeprecated-copy"
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma GCC diagnostic ignored "-Wignored-qualifiers"
#pragma GCC diagnostic ignored "-Woverloaded-virtual"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Wundefined-var-template"
#pragma clang diagnostic ignored "-Wunneeded-internal-declaration"
#elif defined(__GNUC__)
#pragma GCC diagnostic ignored "-Winit-list-lifetime"
#endif

namespace sdkbind {

struct value {
    void *data;
    std::size_t size;
    void *kept;
};

namespace {

template <class T> using type = T;
template <class T>
using plain = typename std::remove_cv<typename std::remove_reference<T>::type>::type;

template <class T> void *address(T &&object)
{
    return const_cast<char *>(&reinterpret_cast<const volatile char &>(object));
}

// A member of something that is about to go can be moved from.
template <class Whole, class T>
typename std::conditional<std::is_lvalue_reference<Whole>::value, T &, T &&>::type like(T &part)
{
    return static_cast<
        typename std::conditional<std::is_lvalue_reference<Whole>::value, T &, T &&>::type>(part);
}

template <class T>
using passed = typename std::conditional<std::is_copy_constructible<T>::value, const T &, T &&>::type;

template <class T> void *place(void *where, const T &object)
{
    return where ? ::new (where) T(object) : new T(object);
}

template <class T> int sign(T ordering)
{
    return ordering < 0 ? -1 : ordering > 0 ? 1 : ordering == 0 ? 0 : 2;
}

struct failure : std::exception {
    const char *text;
    explicit failure(const char *message) : text(message) {}
    const char *what() const noexcept override { return text; }
};

// Memory

struct kept {
    kept *next = nullptr;
    virtual ~kept() {}
};

template <class T> struct holder : kept {
    T held;
    explicit holder(T &&object) : held(std::move(object)) {}
};

// It starts an allocation, whose rest holds characters or items in their wire form.
struct alignas(8) block final : kept {
    static void operator delete(void *memory) { ::operator delete(memory); }
};

// Its items are made one by one, in place.
template <class T> struct run : kept {
    char *bytes;
    T *items;
    std::size_t count = 0;
    explicit run(std::size_t room) : bytes(new char[room * sizeof(T) + alignof(T)])
    {
        items = reinterpret_cast<T *>(bytes + -reinterpret_cast<std::size_t>(bytes) % alignof(T));
    }
    ~run() override
    {
        while (count)
            items[--count].~T();
        delete[] bytes;
    }
};

inline void release(void *first)
{
    for (kept *each = static_cast<kept *>(first), *next; each; each = next) {
        next = each->next;
        delete each;
    }
}

// Owns what a conversion makes, until the call ends or the receiver takes it.
struct keeper {
    enum span { for_call, lent, lasting };
    span lifetime;
    kept *first = nullptr;
    explicit keeper(span how_long = for_call) : lifetime(how_long) {}
    keeper(const keeper &) = delete;
    ~keeper() { release(first); }
    template <class K> K *add(K *more)
    {
        more->next = first;
        first = more;
        return more;
    }
    template <class T> T &hold(T &&object) { return add(new holder<T>(std::move(object)))->held; }
    template <class T> T *array(std::size_t count)
    {
        void *memory = ::operator new(sizeof(block) + count * sizeof(T));
        return reinterpret_cast<T *>(add(::new (memory) block) + 1);
    }
    void *take()
    {
        kept *all = first;
        first = nullptr;
        return all;
    }
    void hand_over(void **to)
    {
        if (to)
            *to = take();
    }
};

inline value copy_text(const char *text, std::size_t size, keeper &memory)
{
    char *copy = memory.array<char>(size + 1);
    if (size)
        std::memcpy(copy, text, size);
    copy[size] = 0;
    return {copy, size, nullptr};
}

template <class Converter, class T> value give(T &&object)
{
    keeper memory;
    value given = Converter::out(std::forward<T>(object), memory);
    if (memory.first)
        given.kept = memory.take();
    return given;
}

// Call it only while an exception is being handled.
inline void fail(value *error) noexcept
{
    const char *message = "an exception that is not a std::exception";
    if (!error)
        std::terminate();
    try {
        throw;
    } catch (const std::exception &thrown) {
        message = thrown.what();
    } catch (const char *thrown) {
        message = thrown;
    } catch (...) {
    }
    try {
        keeper memory;
        *error = copy_text(message ? message : "", message ? std::strlen(message) : 0, memory);
        error->kept = memory.take();
    } catch (...) {
        static char no_memory[] = "out of memory";
        *error = {no_memory, sizeof no_memory - 1, nullptr};
    }
}

// Converters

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

// Callbacks

// The caller has gone, as an interpreter has by the time that C++'s globals are destroyed.
std::atomic<bool> is_detached;
thread_local bool has_detached;

inline bool can_call_back()
{
    return !is_detached.load(std::memory_order_relaxed) || !has_detached;
}

// The caller's context, which is released with the last copy of this.
class closure {
    struct name {
        name *next;
        keeper memory;
        value text;
        const void *kind = nullptr; // tells one type of string from another
    };
    struct state {
        void *context, *release;
        std::atomic<std::size_t> copies;
        std::atomic<name *> names;
    } *shared;

public:
    closure(void *context, void *release) noexcept
        : shared(new state{context, release, {1}, {nullptr}})
    {
    }
    closure(const closure &other) noexcept : shared(other.shared) { shared->copies++; }
    closure &operator=(const closure &) = delete;
    ~closure()
    {
        if (--shared->copies)
            return;
        if (shared->release && !is_detached)
            ((void (*)(void *))shared->release)(shared->context);
        for (name *each = shared->names, *next; each; each = next) {
            next = each->next;
            delete each;
        }
        delete shared;
    }
    void *context() const { return shared->context; }

    // C++ may keep a C string or a reference that a callback returns, so each lasts as long as the
    // context does.
    const char *keep(const char *text, std::size_t size) const
    {
        name *found = find(text, size, nullptr);
        if (!found) {
            found = new name;
            found->text = copy_text(text, size, found->memory);
            add(found);
        }
        return static_cast<char *>(found->text.data);
    }
    template <class String> const String &keep(String text) const
    {
        static char kind;
        name *found = find(text.data(), text.size(), &kind);
        if (!found) {
            found = new name;
            String &held = found->memory.hold(std::move(text));
            found->text = {&held[0], held.size(), &held};
            found->kind = &kind;
            add(found);
        }
        return *static_cast<String *>(found->text.kept);
    }

private:
    name *find(const char *text, std::size_t size, const void *kind) const
    {
        int tries = 64;
        for (name *each = shared->names; each && tries--; each = each->next)
            if (each->kind == kind && each->text.size == size &&
                std::memcmp(each->text.data, text, size) == 0)
                return each;
        return nullptr;
    }
    void add(name *made) const
    {
        made->next = shared->names;
        while (!shared->names.compare_exchange_weak(made->next, made)) {
        }
    }
};

// A callback sets this to leave its call to the base class.
thread_local bool is_declined;

inline bool was_declined()
{
    bool was = is_declined;
    is_declined = false;
    return was;
}

// Takes a value from a callback, while the callback's memory is still there.
struct sink {
    virtual void put(value given) = 0;
    void *wire() { return this; }

protected:
    ~sink() = default;
};

inline void put(void *to, const void *data, std::size_t size) noexcept
{
    try {
        if (to)
            static_cast<sink *>(to)->put({const_cast<void *>(data), size, nullptr});
    } catch (...) { // it is then as if the callback had given nothing
    }
}

inline value unwrap(value given, value *) { return given; }
inline void *unwrap(value given, void **) { return given.data; }

template <class T> T zero(std::true_type) { return T(); }
template <class T> T zero(std::false_type) { throw failure("a callback gave no result"); }

template <class T, class Converter> struct answer final : sink {
    keeper memory;
    plain<T> *held = nullptr;
    void put(value given) override
    {
        held = &memory.hold(Converter::in(unwrap(given, (typename Converter::wire *)0), memory));
    }
    plain<T> take()
    {
        return held ? std::move(*held) : zero<plain<T>>(std::is_default_constructible<plain<T>>());
    }
};

struct text_answer final : sink {
    const closure &owner;
    const char *held = "";
    explicit text_answer(const closure &context) : owner(context) {}
    void put(value given) override
    {
        held = given.data ? owner.keep(static_cast<char *>(given.data), given.size) : nullptr;
    }
    const char *take() { return held; }
};

// Lets a callback replace what C++ has passed by pointer or by reference.
template <class T, class Converter> struct assigner final : sink {
    plain<T> *target;
    value before;
    assigner(plain<T> *pointer, keeper &memory)
        : target(pointer), before(pointer ? Converter::out(*pointer, memory) : value())
    {
    }
    void put(value given) override
    {
        keeper memory;
        if (target)
            *target = Converter::in(given, memory);
    }
};

} // namespace
} // namespace sdkbind
