#include "lang/native_build.h"

#include "base/text.h"

static NativeLibrary *library_named(Arena *arena, NativeLibraries *libraries, const char *name)
{
    FOR_EACH (library, *libraries)
        if (text_equal(library->name, name))
            return library;
    NativeLibrary *library = ARENA_NEW(arena, NativeLibrary);
    library->name = name;
    LIST_PUSH(arena, libraries, library);
    return library;
}

void native_add_source(Arena *arena, NativeLibraries *libraries, const char *library,
                       size_t variant, const char *stem, bool is_cpp, const char *text)
{
    NativeLibrary *own = library_named(arena, libraries, library);
    VariantSet bit = (VariantSet)1 << variant;
    FOR_EACH (source, own->sources) {
        if (text_equal(source.text, text)) {
            own->sources.items[source_index].variants |= bit;
            return;
        }
    }
    const char *number = own->sources.count ? number_text(arena, own->sources.count + 1) : "";
    NativeSource source = {CONCAT(arena, stem, number, is_cpp ? ".cpp" : ".c"), text, is_cpp, bit};
    LIST_PUSH(arena, &own->sources, source);
}

Strings native_source_names(Arena *arena, const NativeLibrary *library, size_t variant)
{
    Strings names = {0};
    FOR_EACH (source, library->sources)
        if (source.variants >> variant & 1)
            LIST_PUSH(arena, &names, source.name);
    return names;
}

bool native_is_cpp(const NativeLibrary *library)
{
    FOR_EACH (source, library->sources)
        if (source.is_cpp)
            return true;
    return false;
}
