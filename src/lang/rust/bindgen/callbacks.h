// Questions to the program that started sdkbind, which is how the Rust crate's ParseCallbacks work.
// A question is a line on standard output, and its answer a line on standard input. The answers
// change only the Rust output. The protocol may change with any version.
//
//     ?int_macro<tab>SQLITE_OK<tab>0    a question: "?", its name, and its values
//     <tab>c_int<tab>signed             an answer with two values
//                                       an empty line: no opinion
//     never                             no opinion, and do not ask this question again
//
// A value escapes tabs, line ends and backslashes as C does. An unknown name is an empty value. Any
// other answer, or the end of the input, fails the run. These are the values and the answers:
//
//   will_parse_macro: name -> ignore
//   modify_macro: name, then each token of a macro that has no parameters -> its new body
//   int_macro: name, value as a signed 64-bit number -> a type such as c_int, u8 or bool; then
//       signed or unsigned
//   str_macro: name, bytes in hexadecimal
//   func_macro: name with parameters, then each token
//   generated_link_name_override: name, function or var -> the symbol
//   generated_name_override: name, function or var -> the name
//   wrap_as_variadic_fn: name of a static function that takes a va_list -> the name of its variadic
//       wrapper
//   item_name: name, module, type, function or var -> the name
//   enum_variant_behavior: enum, enumerator, signed, unsigned or bool, value -> hide or constify
//   enum_variant_name: the same -> the name
//   field_name: type, field, the field's type -> the name
//   field_visibility: the same -> public, crate or private
//   field_attributes: the same, then struct or union -> any number of attributes
//   add_derives: name, struct, enum or union -> any number of traits
//   add_attributes: the same -> any number of attributes
//   blocklisted_type_implements_trait: name, Copy, Debug, Default, Hash or PartialEqOrPartialOrd ->
//       yes, manually or no
//   process_comment: text without delimiters -> Markdown
//   new_item_found: final name, kind, number, the number of its class or of the type that it names,
//       original name, file, line, column
//   include_file: path
//   read_env_var: name
//
// The first eight are asked before anything is selected, about all that the headers declare. The
// two about enumerators are asked of every enum that is read. The rest are about what is bound, and
// may be asked more than once.
#pragma once

#include "base/diag.h"
#include "base/map.h"
#include "model/model.h"

#define QUESTIONS(X)                                                                               \
    X(INCLUDE_FILE, "include_file")                                                                \
    X(READ_ENV_VAR, "read_env_var")                                                                \
    X(WILL_PARSE_MACRO, "will_parse_macro")                                                        \
    X(MODIFY_MACRO, "modify_macro")                                                                \
    X(INT_MACRO, "int_macro")                                                                      \
    X(STR_MACRO, "str_macro")                                                                      \
    X(FUNC_MACRO, "func_macro")                                                                    \
    X(NAME_OVERRIDE, "generated_name_override")                                                    \
    X(LINK_NAME_OVERRIDE, "generated_link_name_override")                                          \
    X(ITEM_NAME, "item_name")                                                                      \
    X(VARIANT_BEHAVIOR, "enum_variant_behavior")                                                   \
    X(VARIANT_NAME, "enum_variant_name")                                                           \
    X(FIELD_NAME, "field_name")                                                                    \
    X(FIELD_VISIBILITY, "field_visibility")                                                        \
    X(FIELD_ATTRIBUTES, "field_attributes")                                                        \
    X(ADD_DERIVES, "add_derives")                                                                  \
    X(ADD_ATTRIBUTES, "add_attributes")                                                            \
    X(IMPLEMENTS_TRAIT, "blocklisted_type_implements_trait")                                       \
    X(WRAP_AS_VARIADIC, "wrap_as_variadic_fn")                                                     \
    X(NEW_ITEM, "new_item_found")                                                                  \
    X(PROCESS_COMMENT, "process_comment")

typedef enum {
#define X(id, name) QUESTION_##id,
    QUESTIONS(X)
#undef X
        QUESTION_COUNT
} Question;

// An answer to int_macro.
typedef struct {
    const char *name; // as Rust writes it, without a path if it is one of C's
    bool is_signed;
} ChosenInteger;

typedef struct {
    Diags *diags;
    bool wants[QUESTION_COUNT];
    Buf line;
    Map macro_types;    // from a macro's name to its ChosenInteger
    Map variadic_names; // from a function's address to the name of its variadic wrapper
} Callbacks;

// `names` is "all", or questions separated by commas. Returns NULL after reporting an unknown one.
Callbacks *callbacks_open(const char *names, Diags *diags);

// `callbacks` is NULL where there is nobody to ask.
static inline bool callbacks_want(const Callbacks *callbacks, Question question)
{
    return callbacks && callbacks->wants[question];
}

// The values of the answer; none means "no opinion". The arguments are evaluated only if the
// question is wanted.
#define ASK_ALL(callbacks, question, ...)                                                          \
    (callbacks_want(callbacks, question)                                                           \
         ? callbacks_ask(callbacks, question, (const char *const[]){__VA_ARGS__, NULL})            \
         : (Strings){0})

// The first value of the answer, or NULL.
#define ASK(callbacks, question, ...) callbacks_first(ASK_ALL(callbacks, question, __VA_ARGS__))

// The C name of a field's type as callbacks are told it, which is empty if it has none.
const char *callbacks_field_type(const Field *field);

// `arguments` ends with NULL.
Strings callbacks_ask(Callbacks *callbacks, Question question, const char *const *arguments);

static inline const char *callbacks_first(Strings answer)
{
    return answer.count ? answer.items[0] : NULL;
}
