// Reads functions and variables, and the symbols that they link to.
#include "parse/reader.h"

#include "base/text.h"

// Whether `mangled` is only what the target makes of any C name: _name, _name@8 or @name@8.
static bool is_decorated(const char *mangled, const char *name)
{
    return is_one_of(mangled[0], "_@") && text_starts_with(mangled + 1, name) &&
           (mangled[1 + strlen(name)] == '\0' || mangled[1 + strlen(name)] == '@');
}

static void read_symbol(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    decl_linkage(decl)->symbol = decl->name;
    // In C only an attribute can change the symbol, and asking is slow.
    if (!clang.Cursor_hasAttrs(entry->last) && !reader->unit->is_cpp)
        return;
    const char *mangled = clang_text(reader->arena, clang.Cursor_getMangling(entry->last));
    bool has_prefix = target_prefixes_symbols(&reader->unit->target);
    if (!*mangled || (has_prefix && is_decorated(mangled, decl->name)))
        return;
    linkage_set_linker_name(decl_linkage(decl), mangled, &reader->unit->target);
}

// _Noreturn and [[noreturn]] are not part of the type, and libclang does not expose them.
static bool is_declared_noreturn(Reader *reader, CXCursor function)
{
    if (!clang.Cursor_hasAttrs(function))
        return false;
    const char *printed = cursor_printed(reader->arena, function);
    return strstr(printed, " _Noreturn") || text_starts_with(printed, "_Noreturn ") ||
           strstr(printed, "[[noreturn]]") || strstr(printed, "[[__noreturn__]]");
}

// The last declaration has the whole type, but an earlier one may have the parameters' names.
static void borrow_names(Reader *reader, Signature *signature, CXCursor earlier)
{
    if (clang.Cursor_getNumArguments(earlier) != (int)signature->params.count)
        return;
    for (unsigned i = 0; i < signature->params.count; i++) {
        const char *name = cursor_name(reader->arena, clang.Cursor_getArgument(earlier, i));
        if (name)
            signature->params.items[i].name = name;
    }
}

// Clang passes the size of such a parameter's object as one more argument.
static bool has_hidden_parameter(Reader *reader, CXCursor function)
{
    for (int i = 0; i < clang.Cursor_getNumArguments(function); i++) {
        CXCursor parameter = clang.Cursor_getArgument(function, (unsigned)i);
        if (clang.Cursor_hasAttrs(parameter) &&
            strstr(cursor_printed(reader->arena, parameter), "_object_size("))
            return true;
    }
    return false;
}

void read_function(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    Signature *signature = read_signature(reader, entry->last);
    bool is_redeclared = entry->first.data[0] != entry->last.data[0];
    if (is_redeclared)
        borrow_names(reader, signature, entry->first);
    if (type_resolve(signature->result)->kind == TYPE_VOID)
        signature->is_noreturn |= is_declared_noreturn(reader, entry->last) ||
                                  (is_redeclared && is_declared_noreturn(reader, entry->first));
    Type *type = ARENA_NEW(reader->arena, Type);
    *type = (Type){.kind = TYPE_FUNCTION, .function = signature};
    decl->type = type;

    if (clang.Cursor_hasAttrs(entry->last)) {
        decl->function.must_use_result =
            cursor_has_attribute(entry->last, CXCursor_WarnUnusedResultAttr);
        if (clang.getCursorAvailability(entry->last) == CXAvailability_NotAvailable)
            decl->problem = PROBLEM(UNAVAILABLE);
    }
    if (has_hidden_parameter(reader, entry->last))
        decl->problem = PROBLEM(HIDDEN_ARGUMENT);
    // Libraries export what they first declare as an ordinary function, even if it is inlined
    // later.
    bool is_external = clang.getCursorLinkage(entry->last) == CXLinkage_External;
    if (is_external && !clang.Cursor_isFunctionInlined(entry->first))
        read_symbol(reader, entry);
    else if (is_external)
        decl->function.is_extern_inline = true;
    else if (clang.Cursor_isNull(clang.getCursorDefinition(entry->last)))
        decl->problem = PROBLEM(NEVER_DEFINED);
}

// `static const char *name = "text"` is a string constant, whether or not the pointer is const.
static bool read_string_pointer(Reader *reader, Decl *decl, CXCursor initializer)
{
    const Type *type = type_resolve(decl->type);
    CXCursor literal = strip_implicit(initializer);
    if (type->kind != TYPE_POINTER || !type->inner->is_const ||
        literal.kind != CXCursor_StringLiteral)
        return false;
    decl->kind = DECL_CONSTANT;
    decl->type = read_type(reader, clang.getCursorType(literal), clang.getNullCursor());
    decl->constant = (Constant){.value = read_string(reader, literal, NULL)};
    return true;
}

static bool read_as_constant(Reader *reader, Decl *decl, CXCursor definition, bool is_static)
{
    CXCursor initializer = clang.Cursor_getVarDeclInitializer(definition);
    // An attribute may make the definition weak, and then the library's value is the real one.
    bool is_fixed = decl->type->is_const && !decl->type->is_volatile &&
                    (is_static || !clang.Cursor_hasAttrs(definition));
    if (clang.Cursor_isNull(initializer) || !(is_fixed || is_static))
        return false;
    if (read_string_pointer(reader, decl, initializer))
        return true;
    const Value *value = is_fixed ? read_value(reader, initializer, decl->type, definition) : NULL;
    if (value) {
        decl->kind = DECL_CONSTANT;
        decl->constant = (Constant){.value = value};
    }
    return value != NULL;
}

void read_variable(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    decl->type = read_type(reader, clang.getCursorType(entry->last), entry->last);
    bool is_static = clang.getCursorLinkage(entry->last) != CXLinkage_External;
    // A C++ class can give a static member its value without defining it.
    bool has_value = !clang.Cursor_isNull(clang.Cursor_getVarDeclInitializer(entry->first));
    CXCursor definition = has_value ? entry->first : clang.getCursorDefinition(entry->last);
    if (read_as_constant(reader, decl, definition, is_static))
        return;
    decl->variable.is_thread_local = clang.getCursorTLSKind(entry->last) != CXTLS_None;
    if (clang.Cursor_hasAttrs(entry->last) &&
        text_starts_with(cursor_printed(reader->arena, entry->last), "register "))
        decl->problem = PROBLEM(REGISTER);
    else if (clang.getAddressSpace(cursor_canonical_type(entry->last)) != 0)
        decl->problem = PROBLEM(ADDRESS_SPACE);
    else if (!is_static)
        read_symbol(reader, entry);
    else if (decl->type->is_const)
        decl->problem = PROBLEM(UNREADABLE_STATIC);
    else
        decl->problem = PROBLEM(STATIC_VARIABLE);
}
