// The words that are not options. One that is in the wrong place gets a hint about the right one.
#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/words.h"

static const char *hint_for_name(Arena *arena, const SdkOptions *sdk, const char *name)
{
    if (sdk->libraries.count)
        return CONCAT(arena, "separate libraries with commas: --libs ",
                      strings_join(arena, sdk->libraries, ","), ",", name);
    if (sdk->name)
        return CONCAT(arena, "if it is one of the SDK's libraries, write --libs ", name);
    bool is_sdk = profile_load(arena, name, &(Diags){.arena = arena});
    return is_sdk ? CONCAT(arena, "for the SDK, write --sdk ", name) : NULL;
}

const char *operand_hint(Arena *arena, const SdkOptions *sdk, const char *word)
{
    const char *extension = path_extension(word);
    if (text_equal(extension, MODEL_EXTENSION))
        return "a model is written with -o and read with --from, and a profile goes after --sdk";
    if (language_of_file(word) && !text_equal(extension, ".h"))
        return CONCAT(arena, "to write bindings there, pass -o ", word);
    if (!text_is_identifier(word) || os_file_kind(word) == FILE_REGULAR ||
        os_file_kind(word) == FILE_SPECIAL)
        return NULL;
    return hint_for_name(arena, sdk, word);
}

static bool take_headers(Request *request, Strings words, Diags *diags)
{
    request->headers = words;
    FOR_EACH (word, words) {
        const char *hint =
            request->models.count ? NULL : operand_hint(diags->arena, &request->sdk, word);
        if (hint) {
            diag_hint(diag_usage(diags, "'%s' is not a header", word), "%s", hint);
            return false;
        }
    }
    return true;
}

static bool take_nothing(const Request *request, const char *command, Strings words, Diags *diags)
{
    if (!words.count)
        return true;
    const char *word = words.items[0];
    const char *hint =
        text_is_identifier(word) ? hint_for_name(diags->arena, &request->sdk, word) : NULL;
    diag_hint(diag_usage(diags, "%s reads no headers, but was given '%s'", command, word), "%s",
              hint ? hint : "name an SDK or a profile with --sdk");
    return false;
}

bool words_read_operands(Request *request, const Command *command, Strings operands, Diags *diags)
{
    // The shell turns "--from models/*.json" into one value and several operands.
    if (request->models.count && command->operands == OPERANDS_HEADERS) {
        Strings others = {0};
        FOR_EACH (word, operands) {
            bool is_model = text_equal(path_extension(word), MODEL_EXTENSION);
            Strings *list = is_model ? &request->models : &others;
            LIST_PUSH(diags->arena, list, word);
        }
        operands = others;
    }
    if (request->models.count > 1 && !command->takes_several_models) {
        diag_usage(diags, "this command takes only one --from");
        return false;
    }
    switch (command->operands) {
    case OPERANDS_NONE:
        return take_nothing(request, command->name, operands, diags);
    case OPERANDS_HEADERS:
        return take_headers(request, operands, diags);
    case OPERANDS_NAME_AND_HEADERS:
        if (operands.count) {
            request->name_to_explain = operands.items[0];
            return take_headers(request,
                                (Strings){.items = operands.items + 1, .count = operands.count - 1},
                                diags);
        }
        diag_usage(diags, "explain needs the name to explain");
        break;
    case OPERANDS_TWO_MODELS:
        request->models = operands;
        if (operands.count != 2)
            diag_hint(diag_usage(diags, "diff needs two models: the old one, then the new one"),
                      "save each with -o FILE.json");
        break;
    case OPERANDS_BINARIES:
        // A name after "--" may start with a dash.
        request->binaries = operands;
        strings_extend(diags->arena, &request->binaries, request->clang_arguments);
        if (!request->binaries.count)
            diag_usage(diags, "bundle needs a program or a shared library");
        break;
    }
    return !diags->error_count;
}
