// The probe is compiled but never run, so a cross compiler serves too. Each answer is a constant
// with a tag straight after it, which is found in the object file whatever its format. A claim is a
// function that returns one of two tags, of which the optimiser keeps one.
//
// A line that the compiler rejects names something that it does not see in the headers. Those lines
// are dropped, and the rest is compiled again.
#include "verify/verify.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

#define PROBE_FILE "sdkbind-probe"
#define TAG "\177sdkbind "

// gcc's _Alignof understates a wide vector's alignment, and its __alignof__ overstates a double's.
static const char definitions[] =
    "#undef _Pragma\n#define _Pragma(x)\n"
    "#ifdef __cplusplus\n"
    "#define SDKBIND_ALIGNOF alignof\n"
    "#undef _Bool\n#define _Bool bool\n"
    "#else\n"
    "#define SDKBIND_ALIGNOF(t) (__alignof__(t) > 8 ? __alignof__(t) : _Alignof(t))\n"
    "#endif\n"
    "typedef struct { unsigned long long __bits, __is_negative; } sdkbind_number;\n";

// The headers should not notice the optimiser. Link-time optimisation would leave the object
// without its data. The model has no `restrict`, so with it the types would differ.
static const char flags[] = "-c -w -iquote . -O1 -U__OPTIMIZE__ -D__NO_INLINE__=1 -fno-lto -g0 "
                            "-fno-strict-aliasing -Drestrict= -D__restrict= -D__restrict__=";

typedef struct {
    Arena *arena;
    const Target *target;
    Checks checks; // a check's position is its line, less one, and the number in its tag
    size_t macro_count;
    bool *is_dropped;
    Relocations relocations;
} Probe;

static void write_data(Buf *out, size_t index, const char *type, const char *initializer)
{
    buf_printf(out,
               "struct sdkbind_s%zu { %s __value; char __tag[24]; } sdkbind_%zu = "
               "{%s, \"" TAG "%zu=\"};\n",
               index, type, index, initializer, index);
}

static void write_check(Buf *out, size_t index, const Check *check)
{
    Arena *arena = out->arena;
    const char *x = check->expression;
    buf_printf(out, "#line %zu \"" PROBE_FILE "\"\n", index + 1);
    switch (check->kind) {
    case CHECK_NUMBER:
        write_data(out, index, "sdkbind_number",
                   CONCAT(arena, "{(unsigned long long)", x, ", ", x, " < 0}"));
        break;
    case CHECK_TRUTH:
        write_data(out, index, "char", CONCAT(arena, "!!(", x, ")"));
        break;
    case CHECK_REAL:
        write_data(out, index, "double", CONCAT(arena, "(double)", x));
        break;
    case CHECK_BITS:
        write_data(out, index, check->bits.type, x);
        break;
    case CHECK_SYMBOL:
        write_data(out, index, "void *", x);
        break;
    case CHECK_CLAIM:
        buf_printf(out,
                   "__attribute__((flatten)) const char *sdkbind_%zu(void) { return %s ? \"" TAG
                   "%zu+\" : \"" TAG "%zu-\"; }\n",
                   index, x, index, index);
        break;
    }
}

static Buf write_probe(const Probe *probe, const char *preamble, Strings names)
{
    Buf out = buf_new(probe->arena);
    BUF_CAT(&out, preamble, "\n", definitions);
    FOR_EACH (check, probe->checks) {
        for (size_t i = 0; check_index == probe->macro_count && i < names.count; i++)
            BUF_CAT(&out, "#undef ", names.items[i], "\n");
        if (!probe->is_dropped[check_index])
            write_check(&out, check_index, check);
    }
    return out;
}

// gcc places this error at the declaration, and only once its address is taken.
static bool drop_undefined_versions(Probe *probe, const char *messages)
{
    bool has_dropped = false;
    FOR_EACH (check, probe->checks) {
        if (check->kind != CHECK_SYMBOL || !decl_linkage(check->decl)->version ||
            probe->is_dropped[check_index])
            continue;
        if (strstr(messages, "symbol needs to be defined to have a version"))
            probe->is_dropped[check_index] = has_dropped = true;
    }
    return has_dropped;
}

// An error in a macro is placed in its header, and a note that follows names the probe's line.
static bool drop_rejected(Probe *probe, const char *messages)
{
    bool has_dropped = drop_undefined_versions(probe, messages);
    const char *error = NULL;
    Strings lines = strings_split(probe->arena, messages, "\r\n");
    FOR_EACH (line, lines) {
        const char *label = strstr(line, " error: "), *place = strstr(line, PROBE_FILE ":");
        error = label ? label + strlen(" error: ") : error;
        size_t index = place ? strtoul(place + strlen(PROBE_FILE ":"), NULL, 10) - 1 : SIZE_MAX;
        if (index >= probe->checks.count || !error || probe->is_dropped[index])
            continue;
        probe->is_dropped[index] = has_dropped = true;
        probe->checks.items[index]->detail = text_printable(probe->arena, error);
    }
    return has_dropped;
}

static uint64_t read_word(const Probe *probe, const uint8_t *bytes)
{
    uint64_t word = 0;
    for (size_t i = 0; i < sizeof word; i++)
        word = word << 8 | bytes[probe->target->is_big_endian ? i : sizeof word - 1 - i];
    return word;
}

static void settle(Check *check, bool is_same)
{
    check->answer = is_same ? ANSWER_SAME : ANSWER_DIFFERENT;
}

static void describe(const Probe *probe, Check *check, const char *bound, const char *compiled)
{
    check->detail =
        CONCAT(probe->arena, bound, " in the bindings, but ", compiled, " for the compiler");
}

static void read_number(const Probe *probe, Check *check, const uint8_t *bytes)
{
    bool is_negative = read_word(probe, bytes + sizeof(uint64_t));
    Integer compiled = integer_from(read_word(probe, bytes), is_negative);
    settle(check, integer_equal(compiled, check->number.value));
    if (check->answer == ANSWER_DIFFERENT)
        describe(probe, check,
                 integer_text(probe->arena, check->number.value, check->number.is_signed),
                 integer_text(probe->arena, compiled, is_negative));
}

static void read_real(const Probe *probe, Check *check, const uint8_t *bytes)
{
    uint64_t word = read_word(probe, bytes);
    double compiled, bound = check->real;
    memcpy(&compiled, &word, sizeof compiled);
    settle(check, isnan(bound) ? isnan(compiled)
                               : compiled == bound && !signbit(compiled) == !signbit(bound));
    describe(probe, check, arena_printf(probe->arena, "%.17g", bound),
             arena_printf(probe->arena, "%.17g", compiled));
}

static const char *bits_text(const Probe *probe, uint64_t offset, uint64_t width)
{
    return arena_printf(probe->arena, "bit %llu, width %llu", (unsigned long long)offset,
                        (unsigned long long)width);
}

static void read_bits(const Probe *probe, Check *check, const uint8_t *bytes)
{
    uint64_t offset = 0, width = 0;
    for (uint64_t at = 0; at < check->bits.type_size * 8; at++)
        if (bytes[at / 8] >> (probe->target->is_big_endian ? 7 - at % 8 : at % 8) & 1)
            offset = width++ ? offset : at;
    settle(check, offset == check->bits.offset && width == check->bits.width);
    describe(probe, check, bits_text(probe, check->bits.offset, check->bits.width),
             bits_text(probe, offset, width));
}

// 32-bit Windows writes a convention into the name, as in _name@8 or @name@8.
static const char *undecorated(const Probe *probe, const char *symbol)
{
    const char *size = strrchr(symbol, '@');
    if (probe->target->os != OS_WINDOWS || !is_one_of(*symbol, "_@") || !size || size == symbol)
        return symbol;
    return CONCAT(probe->arena, "_",
                  arena_strndup(probe->arena, symbol + 1, (size_t)(size - symbol - 1)));
}

static void read_symbol(const Probe *probe, Check *check, uint64_t offset)
{
    Arena *arena = probe->arena;
    const Relocation *found = relocations_at(probe->relocations, offset);
    const Linkage *linkage = decl_linkage(check->decl);
    // A definition has its version under another name.
    if (!found || (found->is_defined && linkage->version))
        return;
    bool shows_weakness = target_uses_elf(probe->target) && !found->is_defined;
    const char *bound = CONCAT(arena, linkage->is_weak && shows_weakness ? "weak " : "",
                               undecorated(probe, linker_name(arena, probe->target, check->decl)));
    const char *compiled = CONCAT(arena, found->is_weak && shows_weakness ? "weak " : "",
                                  undecorated(probe, found->symbol));
    compiled = found->is_static ? "a static definition" : text_printable(arena, compiled);
    bound = text_printable(arena, bound);
    settle(check, text_equal(bound, compiled));
    describe(probe, check, bound, compiled);
}

// `mark` ends the tag, and `before` is all of the object file that precedes the tag.
static void read_answer(const Probe *probe, Check *check, char mark, Slice before)
{
    const uint64_t sizes[] = {
        [CHECK_NUMBER] = 2 * sizeof(uint64_t),        [CHECK_REAL] = sizeof(double),
        [CHECK_BITS] = check->bits.type_size,         [CHECK_TRUTH] = 1,
        [CHECK_SYMBOL] = probe->target->pointer_size, [CHECK_CLAIM] = 0};
    if (sizes[check->kind] > before.length)
        return;
    const uint8_t *bytes = (const uint8_t *)before.start + before.length - sizes[check->kind];
    if (check->kind == CHECK_NUMBER) {
        read_number(probe, check, bytes);
    } else if (check->kind == CHECK_REAL) {
        read_real(probe, check, bytes);
    } else if (check->kind == CHECK_BITS) {
        read_bits(probe, check, bytes);
    } else if (check->kind == CHECK_SYMBOL) {
        read_symbol(probe, check, before.length - sizes[CHECK_SYMBOL]);
    } else if (check->kind == CHECK_TRUTH) {
        settle(check, *bytes);
    } else if (check->answer == ANSWER_UNKNOWN) {
        settle(check, mark == '+');
    } else {
        check->answer = ANSWER_UNKNOWN;
        check->detail = "the compiler leaves it until run time";
    }
}

static void read_answers(const Probe *probe, Buf *object)
{
    const char *start = buf_text(object), *end = start + object->length;
    for (const char *at = start; (at = memchr(at, *TAG, (size_t)(end - at))); at++) {
        char *mark = NULL;
        size_t index = text_starts_with(at, TAG) ? strtoul(at + strlen(TAG), &mark, 10) : SIZE_MAX;
        if (mark && index < probe->checks.count)
            read_answer(probe, probe->checks.items[index], *mark,
                        (Slice){start, (size_t)(at - start)});
    }
}

bool probe_answer(const Compiler *compiler, const char *preamble, const Questions *questions,
                  const Target *target)
{
    Arena *arena = compiler->diags->arena;
    Probe probe = {.arena = arena, .target = target, .macro_count = questions->of_macros.count};
    FOR_EACH (check, questions->of_macros)
        LIST_PUSH(arena, &probe.checks, check);
    FOR_EACH (check, questions->of_declarations)
        LIST_PUSH(arena, &probe.checks, check);
    probe.is_dropped = ARENA_ARRAY(arena, bool, probe.checks.count);

    // Alone first, so that an error in the headers is not taken for one in the probe.
    Buf source = buf_new(arena), result = buf_new(arena);
    buf_puts(&source, preamble);
    Strings arguments = strings_split(arena, flags, " ");
    if (compiler->is_cpp)
        LIST_PUSH(arena, &arguments, "-fno-access-control");
    Compilation compilation = compiler_run(compiler, &source, arguments, &result);
    if (compilation == REJECTED)
        diag_hint(compiler_report(compiler, "cannot compile the headers", buf_text(&result)),
                  "add the flags that it needs to %s, or choose another compiler",
                  compiler->variable);
    if (compilation != COMPILED)
        return false;
    do {
        source = write_probe(&probe, preamble, questions->names);
        result = buf_new(arena);
        compilation = compiler_run(compiler, &source, arguments, &result);
    } while (compilation == REJECTED && drop_rejected(&probe, buf_text(&result)));
    if (compilation == REJECTED)
        compiler_report(compiler, "cannot compile the probe", buf_text(&result));
    if (compilation != COMPILED)
        return false;

    probe.relocations = relocations_read(&result, target);
    read_answers(&probe, &result);
    if (questions->of_declarations.items[0]->answer == ANSWER_SAME)
        return true;
    diag_hint(diag_error(compiler->diags, NOWHERE, "'%s' does not compile for %s", compiler->name,
                         target->triple),
              "set %s to a compiler for that target, such as 'clang --target=%s'",
              compiler->variable, target->triple);
    return false;
}
