// What C++ needs to call the caller's closures and methods.
namespace sdkbind {
namespace {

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
