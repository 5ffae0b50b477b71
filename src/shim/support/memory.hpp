// What the functions below share. This first part owns what a call makes, and reports what it throws.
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

} // namespace
} // namespace sdkbind
