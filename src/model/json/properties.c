// The keys and words here are the file format. Add to them freely. To rename or remove one, raise
// MODEL_FORMAT and convert the old form in migrate.c.
#include "model/json/properties.h"

#define AT(Struct, member) .offset = offsetof(Struct, member)
#define IN_UNION(Kind, member) .offset = (offsetof(Decl, record) + offsetof(Kind, member))
#define OF(Item, table) .members = (table), .item_size = sizeof(Item)
#define REQUIRED .is_required = true

// clang-format off
#define NOTES(Struct)                                                                              \
    {"deprecated", PROPERTY_TEXT, AT(Struct, notes.deprecated)},                                   \
    {"comment", PROPERTY_COMMENT, AT(Struct, notes.comment)}

#define DECL_OPENING(needs_name)                                                                   \
    {"kind", PROPERTY_OWN, REQUIRED},                                                              \
    {"id", .kind = PROPERTY_OWN},                                                                  \
    {"name", PROPERTY_NAME, AT(Decl, name), .is_required = (needs_name)},                          \
    {"own_name", PROPERTY_SPELLING, AT(Decl, own_name)},                                           \
    {"scopes", PROPERTY_LIST, AT(Decl, scopes), OF(Scope, scope)},                                           \
    {"owner", PROPERTY_DECL, AT(Decl, owner)},                                                     \
    {"protection", PROPERTY_CHOICE, AT(Decl, protection), .choices = protections},                 \
    {"implied", PROPERTY_FLAG, AT(Decl, is_implied)},                                              \
    {"file", PROPERTY_PATH, AT(Decl, loc.file)},                                                   \
    {"system_header", PROPERTY_WORD, AT(Decl, system_header)},                                     \
    {"in_library_too", PROPERTY_FLAG, AT(Decl, is_librarys_too)},                                  \
    {"standard_header", PROPERTY_WORD, AT(Decl, standard_header)},                                 \
    {"selection", PROPERTY_CHOICE, AT(Decl, selection.state), .choices = selections,               \
     .usual = SELECTION_SELECTED},                                                                 \
    {"problem", PROPERTY_OBJECT, AT(Decl, problem), OF(Problem, problem)}

#define MACRO_OR_NOT                                                                               \
    {"macro", PROPERTY_FLAG, AT(Decl, is_macro)},                                                  \
    {"alias_of", PROPERTY_DECL, AT(Decl, alias_of)}

#define TAG                                                                                        \
    {"parent", PROPERTY_DECL, AT(Decl, parent)},                                                   \
    {"named_by", PROPERTY_DECL, AT(Decl, named_by)},                                               \
    {"ordinal", PROPERTY_COUNT, AT(Decl, ordinal)},                                                \
    {"opaque", PROPERTY_RULE, AT(Decl, selection.opaque_by)}

#define GENERIC                                                                                    \
    {"dependent", PROPERTY_FLAG, AT(Decl, generic.is_dependent)},                                  \
    {"specialized", PROPERTY_FLAG, AT(Decl, generic.is_specialized)},                              \
    {"template_parameters", PROPERTY_POINTERS, AT(Decl, generic.parameters),                       \
     OF(TemplateParameter, template_parameter)}

#define LINKAGE(Kind)                                                                              \
    {"symbol", PROPERTY_TEXT, IN_UNION(Kind, linkage.symbol)},                                     \
    {"symbol_version", PROPERTY_WORD, IN_UNION(Kind, linkage.version)},                            \
    {"weak", PROPERTY_FLAG, IN_UNION(Kind, linkage.is_weak)},                                      \
    {"dllimport", PROPERTY_FLAG, IN_UNION(Kind, linkage.is_dllimport)},                            \
    {"verbatim", PROPERTY_FLAG, IN_UNION(Kind, linkage.is_verbatim)},                              \
    {"library", PROPERTY_COUNT, IN_UNION(Kind, linkage.library)}

#define MEASURES                                                                                   \
    {"size", PROPERTY_SIZE, AT(Type, size), REQUIRED},                                             \
    {"align", PROPERTY_SIZE, AT(Type, align), REQUIRED}
// clang-format on

static const char *const selections[] = {"unmatched", "blocked", "selected", NULL};
static const char *const constant_forms[] = {"typed", "number", "character", NULL};
static const char *const scope_kinds[] = {"namespace", "inline_namespace", "record", NULL};
static const char *const protections[] = {"public", "protected", "private", NULL};
static const char *const transfers[] = {"as_c", "by_address", "unknown", NULL};
static const char *const method_kinds[] = {"none",        "ordinary",   "static",
                                           "constructor", "destructor", NULL};
static const char *const references[] = {"none", "lvalue", "rvalue", NULL};
static const char *const conventions[] = {
    [CONVENTION_C] = "c",
    [CONVENTION_STDCALL] = "stdcall",
    [CONVENTION_FASTCALL] = "fastcall",
    [CONVENTION_THISCALL] = "thiscall",
    [CONVENTION_WIN64] = "win64",
    [CONVENTION_SYSV64] = "sysv64",
    [CONVENTION_AAPCS] = "aapcs",
    [CONVENTION_OTHER] = "other",
    NULL,
};

// The model

static const Property target[] = {
    {"triple", PROPERTY_WORD, AT(Target, triple), REQUIRED},
    {"pointer_size", PROPERTY_COUNT, AT(Target, pointer_size), REQUIRED},
    {"big_endian", PROPERTY_FLAG, AT(Target, is_big_endian)},
    {0},
};

static const Property library[] = {
    {"name", PROPERTY_LINE, AT(Loadable, name), REQUIRED},
    {"files", PROPERTY_LINES, AT(Loadable, file_names)},
    {"driver", PROPERTY_FLAG, AT(Loadable, is_driver)},
    {"opens", PROPERTY_LINES, AT(Loadable, opens)},
    {"status_type", PROPERTY_NAME, AT(Loadable, status.type)},
    {"status_not_found", PROPERTY_NAME, AT(Loadable, status.not_found)},
    {"status_message", PROPERTY_NAME, AT(Loadable, status.message_function)},
    {"status_successes", PROPERTY_LINES, AT(Loadable, status.successes)},
    {"status_names", PROPERTY_LINES, AT(Loadable, status.names)},
    {"falls_through", PROPERTY_FLAG, AT(Loadable, falls_through)},
    {"version_series", PROPERTY_LINE, AT(Loadable, version.series)},
    {"version", PROPERTY_LINE, AT(Loadable, version.text)},
    {"version_number", PROPERTY_COUNT, AT(Loadable, version.number)},
    {"installed_apart", PROPERTY_FLAG, AT(Loadable, version.is_installed_apart)},
    {"stores_version", PROPERTY_NAME, AT(Loadable, stores_version)},
    {"returns_version", PROPERTY_NAME, AT(Loadable, returns_version)},
    {"headers", PROPERTY_LINES, AT(Loadable, headers)},
    {0},
};

static const Property table_argument[] = {
    {"parameter", PROPERTY_LINE, AT(TableArgument, parameter), REQUIRED},
    {"value", PROPERTY_LINE, AT(TableArgument, value), REQUIRED},
    {0},
};

static const Property function_table[] = {
    {"name", PROPERTY_NAME, AT(TableRule, name), REQUIRED},
    {"struct", PROPERTY_NAME, AT(TableRule, record)},
    {"loader", PROPERTY_LINE, AT(TableRule, loader), REQUIRED},
    {"arguments", PROPERTY_LIST, AT(TableRule, arguments), OF(TableArgument, table_argument)},
    {"functions", PROPERTY_LINES, AT(TableRule, functions)},
    {"first_parameter", PROPERTY_LINES, AT(TableRule, first_parameters)},
    {"exported", PROPERTY_LINES, AT(TableRule, exported)},
    {"not_found", PROPERTY_NAME, AT(TableRule, not_found)},
    {"library", PROPERTY_COUNT, AT(TableRule, library)},
    {0},
};

static const Property option[] = {
    {"name", PROPERTY_LINE, AT(OriginOption, name), REQUIRED},
    {"value", PROPERTY_LINE, AT(OriginOption, value)},
    {"by_user", PROPERTY_FLAG, AT(OriginOption, is_users)},
    {0},
};

static const char *const setup_kinds[] = {
    [SETUP_DEFINE] = "define", [SETUP_INCLUDE] = "include", [SETUP_UNDEFINE] = "undefine", NULL};

static const Property setup_step[] = {
    {"kind", PROPERTY_CHOICE, AT(SetupStep, kind), .choices = setup_kinds, REQUIRED},
    {"name", PROPERTY_WORD, AT(SetupStep, name), REQUIRED},
    {"value", PROPERTY_WORD, AT(SetupStep, value)},
    {0},
};

const Property model_properties[] = {
    {"format", PROPERTY_OWN, REQUIRED},
    {"title", PROPERTY_LINE, AT(Model, origin.title), REQUIRED},
    {"sdk", PROPERTY_LINE, AT(Model, origin.sdk)},
    {"version", PROPERTY_LINE, AT(Model, origin.version)},
    {"version_number", PROPERTY_COUNT, AT(Model, origin.version_number)},
    {"major_scale", PROPERTY_COUNT, AT(Model, origin.major_scale)},
    {"minor_scale", PROPERTY_COUNT, AT(Model, origin.minor_scale)},
    {"version_macros", PROPERTY_LINES, AT(Model, origin.version_macros)},
    {"cpp", PROPERTY_FLAG, AT(Model, is_cpp)},
    {"classes", PROPERTY_FLAG, AT(Model, describes_classes)},
    {"cpp_types", PROPERTY_LINES, AT(Model, origin.cpp_types)},
    {"target", PROPERTY_OBJECT, AT(Model, target), OF(Target, target), REQUIRED},
    {"libraries", PROPERTY_LIST, AT(Model, origin.libraries), OF(Loadable, library)},
    {"variables", PROPERTY_LINES, AT(Model, origin.variables)},
    {"roots", PROPERTY_LINES, AT(Model, origin.roots)},
    {"folders", PROPERTY_LINES, AT(Model, origin.folders)},
    {"tables", PROPERTY_LIST, AT(Model, origin.tables), OF(TableRule, function_table)},
    {"options", PROPERTY_LIST, AT(Model, origin.options), OF(OriginOption, option)},
    {"preamble", PROPERTY_LINES, AT(Model, origin.preamble)},
    {"setup", PROPERTY_LIST, AT(Model, setup), OF(SetupStep, setup_step)},
    {"declarations", PROPERTY_OWN, REQUIRED},
    {"scalars", PROPERTY_OWN, REQUIRED},
    {0},
};

// Declarations

static const Property scope[] = {
    {"kind", PROPERTY_CHOICE, AT(Scope, kind), .choices = scope_kinds, REQUIRED},
    {"name", PROPERTY_SPELLING, AT(Scope, name)},
    {0},
};

static const Property problem[] = {
    {"kind", PROPERTY_CHOICE, AT(Problem, kind), .choices = header_problem_names, REQUIRED},
    {"detail", PROPERTY_MESSAGE, AT(Problem, detail)},
    {0},
};

static const Property field[] = {
    {"name", PROPERTY_NAME, AT(Field, name)},
    {"type", PROPERTY_TYPE, AT(Field, type), REQUIRED},
    {"bit_offset", PROPERTY_SIZE, AT(Field, bit_offset), REQUIRED},
    {"bitfield", PROPERTY_FLAG, AT(Field, is_bitfield)},
    {"bit_width", PROPERTY_COUNT, AT(Field, bit_width)},
    {"protection", PROPERTY_CHOICE, AT(Field, protection), .choices = protections},
    NOTES(Field),
    {0},
};

static const Property base[] = {
    {"type", PROPERTY_TYPE, AT(Base, type), REQUIRED},
    {"protection", PROPERTY_CHOICE, AT(Base, protection), .choices = protections},
    {"virtual", PROPERTY_FLAG, AT(Base, is_virtual)},
    {"placed", PROPERTY_FLAG, AT(Base, is_placed)},
    {"offset", PROPERTY_SIZE, AT(Base, offset)},
    {0},
};

static const Property template_parameter[] = {
    {"typedef", PROPERTY_DECL, AT(TemplateParameter, decl)},
    {"pack", PROPERTY_FLAG, AT(TemplateParameter, is_pack)},
    {0}};
static const Property template_argument[] = {{"type", PROPERTY_TYPE, AT(TemplateArgument, type)},
                                             {0}};

static const Property record[] = {
    DECL_OPENING(false),
    TAG,
    {"transparent", PROPERTY_FLAG, AT(Decl, record.is_transparent)},
    {"complete", PROPERTY_FLAG, AT(Decl, record.is_complete)},
    {"size", PROPERTY_SIZE, AT(Decl, record.size)},
    {"align", PROPERTY_SIZE, AT(Decl, record.align)},
    {"default", PROPERTY_VALUE, AT(Decl, record.default_value)},
    {"partial_default", PROPERTY_FLAG, AT(Decl, record.has_partial_default)},
    {"fields", PROPERTY_POINTERS, AT(Decl, record.fields), OF(Field, field)},
    GENERIC,
    {"instance_of", PROPERTY_DECL, AT(Decl, generic.instance_of)},
    {"template_arguments", PROPERTY_POINTERS, AT(Decl, generic.arguments),
     OF(TemplateArgument, template_argument)},
    {"transfer", PROPERTY_CHOICE, AT(Decl, record.cpp.transfer), .choices = transfers},
    {"lacks_bases", PROPERTY_FLAG, AT(Decl, record.cpp.lacks_bases)},
    {"vtable", PROPERTY_FLAG, AT(Decl, record.cpp.has_vtable)},
    {"own_vtable", PROPERTY_FLAG, AT(Decl, record.cpp.has_own_vtable)},
    {"virtual_bases", PROPERTY_FLAG, AT(Decl, record.cpp.has_virtual_bases)},
    {"destructor", PROPERTY_FLAG, AT(Decl, record.cpp.has_destructor)},
    {"empty", PROPERTY_FLAG, AT(Decl, record.cpp.is_empty)},
    {"abstract", PROPERTY_FLAG, AT(Decl, record.cpp.is_abstract)},
    {"layout_attributes", PROPERTY_FLAG, AT(Decl, record.cpp.has_layout_attributes)},
    {"bases", PROPERTY_POINTERS, AT(Decl, record.cpp.bases), OF(Base, base)},
    {"class_fields", PROPERTY_POINTERS, AT(Decl, record.cpp.fields), OF(Field, field)},
    NOTES(Decl),
    {0},
};

static const Property enumerator[] = {
    {"name", PROPERTY_NAME, AT(Enumerator, name), REQUIRED},
    {"own_name", PROPERTY_NAME, AT(Enumerator, own_name)},
    {"value", PROPERTY_INTEGER, AT(Enumerator, value), REQUIRED},
    NOTES(Enumerator),
    {0},
};

static const Property enumeration[] = {
    DECL_OPENING(false),
    TAG,
    {"type", PROPERTY_TYPE, AT(Decl, type)},
    GENERIC,
    {"enumerators", PROPERTY_POINTERS, AT(Decl, enumeration.enumerators),
     OF(Enumerator, enumerator)},
    NOTES(Decl),
    {0},
};

static const Property alias[] = {
    DECL_OPENING(true),
    MACRO_OR_NOT,
    {"opaque", PROPERTY_RULE, AT(Decl, selection.opaque_by)},
    {"align", PROPERTY_SIZE, AT(Decl, alias.align)},
    GENERIC,
    {"parameter", PROPERTY_FLAG, AT(Decl, generic.is_parameter)},
    {"ordinal", PROPERTY_COUNT, AT(Decl, ordinal)},
    {"holds_numbers", PROPERTY_FLAG, AT(Decl, alias.holds_numbers)},
    {"type", PROPERTY_TYPE, AT(Decl, type), REQUIRED},
    NOTES(Decl),
    {0},
};

static const Property local[] = {
    {"repr", PROPERTY_CHOICE, AT(Local, repr), .choices = repr_names, REQUIRED},
    {"name", PROPERTY_NAME, AT(Local, name)},
    {"size", PROPERTY_COUNT, AT(Local, size)},
    {"align", PROPERTY_COUNT, AT(Local, align)},
    {0},
};

const Property body_properties[] = {
    {"locals", PROPERTY_LIST, AT(Body, locals), OF(Local, local)},
    {"tree", PROPERTY_OWN, REQUIRED},
    {0},
};

static const Property function[] = {
    DECL_OPENING(true),
    MACRO_OR_NOT,
    LINKAGE(Function),
    {"extern_inline", PROPERTY_FLAG, AT(Decl, function.is_extern_inline)},
    {"method", PROPERTY_CHOICE, AT(Decl, function.method.kind), .choices = method_kinds},
    {"const", PROPERTY_FLAG, AT(Decl, function.method.is_const)},
    {"virtual", PROPERTY_FLAG, AT(Decl, function.method.is_virtual)},
    {"pure", PROPERTY_FLAG, AT(Decl, function.method.is_pure)},
    {"final", PROPERTY_FLAG, AT(Decl, function.method.is_final)},
    {"operator", PROPERTY_FLAG, AT(Decl, function.method.is_operator)},
    {"slot", PROPERTY_COUNT, AT(Decl, function.method.slot)},
    {"inline_symbol", PROPERTY_TEXT, AT(Decl, function.method.inline_symbol)},
    {"must_use", PROPERTY_FLAG, AT(Decl, function.must_use_result)},
    {"hidden", PROPERTY_FLAG, AT(Decl, function.is_hidden)},
    {"function_like", PROPERTY_FLAG, AT(Decl, function.macro.is_function_like)},
    {"text", PROPERTY_TEXT, AT(Decl, function.macro.text)},
    {"parameters", PROPERTY_LINES, AT(Decl, function.macro.params)},
    {"type", PROPERTY_TYPE, AT(Decl, type), REQUIRED},
    {"untranslated", PROPERTY_OBJECT, AT(Decl, function.untranslated), OF(Problem, problem)},
    {"body", PROPERTY_BODY, AT(Decl, function.body)},
    NOTES(Decl),
    {0},
};

static const Property variable[] = {
    DECL_OPENING(true),
    MACRO_OR_NOT,
    LINKAGE(Variable),
    {"thread_local", PROPERTY_FLAG, AT(Decl, variable.is_thread_local)},
    {"initial_value", PROPERTY_VALUE, AT(Decl, variable.initial_value)},
    {"type", PROPERTY_TYPE, AT(Decl, type), REQUIRED},
    NOTES(Decl),
    {0},
};

static const Property constant[] = {
    DECL_OPENING(true),
    MACRO_OR_NOT,
    {"enumerator", PROPERTY_NAME, AT(Decl, constant.enumerator)},
    {"arithmetic", PROPERTY_FLAG, AT(Decl, constant.is_arithmetic)},
    {"form", PROPERTY_CHOICE, AT(Decl, constant.form), .choices = constant_forms},
    {"type", PROPERTY_TYPE, AT(Decl, type), REQUIRED},
    {"value", PROPERTY_VALUE, AT(Decl, constant.value)},
    NOTES(Decl),
    {0},
};

static const Property macro[] = {
    DECL_OPENING(true),
    {"function_like", PROPERTY_FLAG, AT(Decl, macro.is_function_like)},
    {"text", PROPERTY_TEXT, AT(Decl, macro.text)},
    {"parameters", PROPERTY_LINES, AT(Decl, macro.params)},
    NOTES(Decl),
    {0},
};

const DeclForm decl_forms[] = {
    {"struct", DECL_RECORD, false, record},       {"union", DECL_RECORD, true, record},
    {"enum", DECL_ENUM, false, enumeration},      {"typedef", DECL_TYPEDEF, false, alias},
    {"function", DECL_FUNCTION, false, function}, {"variable", DECL_VARIABLE, false, variable},
    {"constant", DECL_CONSTANT, false, constant}, {"macro", DECL_MACRO, false, macro},
};

// Types

static const Property parameter[] = {
    {"name", PROPERTY_NAME, AT(Param, name)},
    {"type", PROPERTY_TYPE, AT(Param, written_type), REQUIRED},
    {"role", PROPERTY_LINE, AT(Param, role)},
    {0},
};

static const Property signature[] = {
    {"result", PROPERTY_TYPE, AT(Signature, result), REQUIRED},
    {"convention", PROPERTY_CHOICE, AT(Signature, convention), .choices = conventions},
    {"variadic", PROPERTY_FLAG, AT(Signature, is_variadic)},
    {"noreturn", PROPERTY_FLAG, AT(Signature, is_noreturn)},
    {"parameters", PROPERTY_LIST, AT(Signature, params), OF(Param, parameter)},
    {0},
};

static const Property pointer[] = {
    {"pointer", PROPERTY_TYPE, AT(Type, inner)},
    {"reference", PROPERTY_CHOICE, AT(Type, reference), .choices = references},
    {0},
};
static const Property complex[] = {{"complex", PROPERTY_TYPE, AT(Type, inner)}, MEASURES, {0}};
static const Property atomic[] = {{"atomic", PROPERTY_TYPE, AT(Type, inner)}, MEASURES, {0}};
static const Property foreign[] = {
    {"foreign", PROPERTY_SPELLING, AT(Type, foreign)}, MEASURES, {0}};

static const Property array[] = {
    {"array", PROPERTY_TYPE, AT(Type, array.of)},
    {"count", PROPERTY_SIZE, AT(Type, array.count)},
    {"unsized", PROPERTY_FLAG, AT(Type, array.is_unsized)},
    {"size", PROPERTY_SIZE, AT(Type, size)},
    {0},
};

static const Property vector[] = {
    {"vector", PROPERTY_TYPE, AT(Type, array.of)},
    {"count", PROPERTY_SIZE, AT(Type, array.count), REQUIRED},
    MEASURES,
    {0},
};

const TypeForm type_forms[] = {
    {TYPE_POINTER, pointer}, {TYPE_FUNCTION, signature}, {TYPE_ARRAY, array},
    {TYPE_VECTOR, vector},   {TYPE_COMPLEX, complex},    {TYPE_ATOMIC, atomic},
    {TYPE_FOREIGN, foreign},
};

const Property aligned_properties[] = {
    {"aligned", PROPERTY_TYPE, AT(Type, inner)},
    {"align", PROPERTY_SIZE, AT(Type, align), REQUIRED},
    {0},
};

const Property scalar_properties[] = {
    MEASURES,
    {"signed", PROPERTY_FLAG, AT(Type, integer.is_signed)},
    {0},
};

const ScalarForm scalar_forms[] = {
    {"_Bool", {.kind = TYPE_BOOL}},
    {"char", {TYPE_INT, .integer = {INT_PLAIN_CHAR, false, CHARACTER_NONE}}},
    {"signed char", {TYPE_INT, .integer = {INT_CHAR, true, CHARACTER_NONE}}},
    {"unsigned char", {TYPE_INT, .integer = {INT_CHAR, false, CHARACTER_NONE}}},
    {"short", {TYPE_INT, .integer = {INT_SHORT, true, CHARACTER_NONE}}},
    {"unsigned short", {TYPE_INT, .integer = {INT_SHORT, false, CHARACTER_NONE}}},
    {"int", {TYPE_INT, .integer = {INT_INT, true, CHARACTER_NONE}}},
    {"unsigned int", {TYPE_INT, .integer = {INT_INT, false, CHARACTER_NONE}}},
    {"long", {TYPE_INT, .integer = {INT_LONG, true, CHARACTER_NONE}}},
    {"unsigned long", {TYPE_INT, .integer = {INT_LONG, false, CHARACTER_NONE}}},
    {"long long", {TYPE_INT, .integer = {INT_LONG_LONG, true, CHARACTER_NONE}}},
    {"unsigned long long", {TYPE_INT, .integer = {INT_LONG_LONG, false, CHARACTER_NONE}}},
    {"__int128", {TYPE_INT, .integer = {INT_128, true, CHARACTER_NONE}}},
    {"unsigned __int128", {TYPE_INT, .integer = {INT_128, false, CHARACTER_NONE}}},
    {"wchar_t", {TYPE_INT, .integer = {INT_INT, false, CHARACTER_WIDE}}},
    {"char16_t", {TYPE_INT, .integer = {INT_SHORT, false, CHARACTER_16}}},
    {"char32_t", {TYPE_INT, .integer = {INT_INT, false, CHARACTER_32}}},
    {"_Float16", {TYPE_FLOAT, .real = FLOAT_HALF}},
    {"float", {TYPE_FLOAT, .real = FLOAT_SINGLE}},
    {"double", {TYPE_FLOAT, .real = FLOAT_DOUBLE}},
    {"long double", {TYPE_FLOAT, .real = FLOAT_LONG_DOUBLE}},
    {"__float128", {TYPE_FLOAT, .real = FLOAT_128}},
};
