// Reads functions and variables.
#include "parse/linkage.h"

#include "base/text.h"

// _Noreturn and [[noreturn]] are not part of the type, and libclang does not expose them.
static bool is_declared_noreturn(Reader *reader, CXCursor function)
{
    if (!cursor_has_attribute(function, CXCursor_UnexposedAttr))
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

static void read_function_linkage(Reader *reader, Entry *entry)
{
    bool is_external = clang.getCursorLinkage(entry->last) == CXLinkage_External;
    if (!is_external) {
        if (!linkage_read_weak_reference(reader, entry) &&
            clang.Cursor_isNull(clang.getCursorDefinition(entry->last)))
            entry->decl.problem = PROBLEM(NEVER_DEFINED);
    } else if (clang.Cursor_isFunctionInlined(entry->first)) {
        // Libraries export what they first declare as an ordinary function, even if it is inlined
        // later.
        entry->decl.function.is_extern_inline = true;
    } else {
        linkage_read(reader, entry);
    }
}

static void note_device_code(Reader *reader, Entry *entry)
{
    Problem problem = device_code_problem(reader, entry);
    if (problem.kind)
        entry->decl.problem = problem;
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
    decl->problem = passing_settle(reader, signature);
    if (is_redeclared)
        read_annotations(reader, entry->first, signature);
    read_annotations(reader, entry->last, signature);

    if (clang.Cursor_hasAttrs(entry->last)) {
        decl->function.must_use_result =
            cursor_has_attribute(entry->last, CXCursor_WarnUnusedResultAttr);
        if (clang.getCursorAvailability(entry->last) == CXAvailability_NotAvailable)
            decl->problem = PROBLEM(UNAVAILABLE);
    }
    if (has_hidden_parameter(reader, entry->last))
        decl->problem = PROBLEM(HIDDEN_ARGUMENT);
    read_function_linkage(reader, entry);
    note_device_code(reader, entry);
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
    if (measures_disputed_type(reader, definition) || has_undefined_shift(reader, definition))
        return false;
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
    else if (is_static && decl->type->is_const && has_undefined_shift(reader, definition))
        decl->problem = PROBLEM(UNDEFINED_SHIFT);
    else if (is_static)
        decl->problem =
            decl->type->is_const ? PROBLEM(UNREADABLE_STATIC) : PROBLEM(STATIC_VARIABLE);
    else if (!linkage_read(reader, entry))
        decl->problem = PROBLEM(OWN_COPY);
    note_device_code(reader, entry);
}
