"""C# bindings: loading, the SDKs, the example, and what the harness does not ask."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.awkward import AWKWARD, UNKNOWN_SIZE, UNKNOWN_SIZE_LIBRARY, build_odd_bits
from support.dotnet import DOTNET, bind_csharp, compile_csharp, run_csharp
from support.gpu_examples import WITH_NVRTC, with_stand_in_driver
from support.loading.linking import LinkingScenarios
from support.loading.scenarios import generate
from support.tools import CUDA_WHEELS, ROOT, run, sdkbind, write

SOURCES = {
    "Runtime": ("--sdk", "cuda", "--root", CUDA_WHEELS),
    "Driver": ("--sdk", "cuda", "--root", CUDA_WHEELS, "--libs", "driver"),
    "Hip": ("--sdk", "hip"),
}


class TestLoading(LinkingScenarios):
    def build(self, folder):
        generate(folder, "-o", "Toy.cs")
        return compile_csharp("Ask.cs", "Toy.cs", folder=folder)


@pytest.mark.parametrize("name", SOURCES)
def test_an_sdk_is_bound_and_builds_with_documentation(name):
    sdkbind(*SOURCES[name], "-o", f"{name}.cs", "-o", "model.json")
    model = json.loads(Path("model.json").read_text())
    selected = [each for each in model["declarations"] if "selection" not in each]
    wanted = {each["name"] for each in selected if each["kind"] == "function"}
    # Every type must load, and every method compile, which the runtime otherwise does lazily.
    body = f"""
        foreach (var type in typeof({name}).GetNestedTypes())
            if (!type.IsGenericType) System.Runtime.CompilerServices.RuntimeHelpers.GetUninitializedObject(type);
        foreach (var method in typeof({name}).GetMethods()) {{
            System.Runtime.CompilerServices.RuntimeHelpers.PrepareMethod(method.MethodHandle);
            Console.WriteLine(method.Name);
        }}
    """
    bound = set(run_csharp(body, f"{name}.cs", flags=["-doc:main.xml"]).split())
    assert len(wanted) > 250
    assert len(wanted & bound) >= 0.99 * len(wanted)
    assert len(ElementTree.parse("main.xml").findall(".//summary")) > 250


def test_the_cuda_runtime_answers_and_has_its_defaults():
    sdkbind(*SOURCES["Runtime"], "-o", "Cuda.cs")
    body = """
        int version;
        cudaError_t status = cudaRuntimeGetVersion(&version);
        var block = new dim3 { x = 256 };
        Console.Write($"{status} {version} {block.x} {block.y} {block.z}");
    """
    assert (
        run_csharp(body, "Cuda.cs", env={"CUDA_PATH": CUDA_WHEELS}) == "cudaSuccess 13000 256 1 1"
    )


def test_the_example_builds_with_msbuild():
    shutil.copytree(
        ROOT / "examples/csharp", "example", ignore=shutil.ignore_patterns("bin", "obj")
    )
    env = {**WITH_NVRTC, "DOTNET_CLI_HOME": Path.cwd()}
    env |= {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": 1, "DOTNET_CLI_TELEMETRY_OPTOUT": 1}
    # An empty source keeps the build off the network.
    offline = ["--source", write("packages/.keep").parent.resolve(), "--disable-build-servers"]
    run(DOTNET, "build", "example", "--output", "out", *offline, env=env)
    assert re.match("no GPU to run on: |the GPU squared 256", run(DOTNET, "out/Square.dll").stdout)
    output = run(DOTNET, "out/Square.dll", env=with_stand_in_driver()).stdout
    assert output == "the GPU squared 256 numbers\n"


def test_a_record_of_unknown_size_is_reached_through_pointers():
    assert "skipped 'struct it'" in bind_csharp(UNKNOWN_SIZE, UNKNOWN_SIZE_LIBRARY).stderr
    assert run_csharp("Console.Write(twice(make(21)));", "Lib.cs") == "42"


def test_callbacks_take_records_and_run_managed_code():
    header = """
        typedef struct { double x; float y; } point;
        typedef double (*visitor)(point at, void *context);
        double visit(visitor each, void *context);
        _Bool negate(_Bool value);
    """
    library = """
        double visit(visitor each, void *context) { return each((point){1.5, 2}, context); }
        _Bool negate(_Bool value) { return !value; }
    """
    bind_csharp(header, library)
    members = "[UnmanagedCallersOnly] static double Add(point at, void* more) => at.x + at.y + *(int*)more;"
    body = (
        'int more = 10; visitor add = &Add; Console.Write($"{visit(add, &more)} {negate(false)}");'
    )
    assert run_csharp(body, "Lib.cs", members=members) == "13.5 True"


def test_an_over_aligned_record_is_allocated_aligned_or_not_passed():
    header = "struct __attribute__((aligned(256))) line { int first; }; int slack(struct line *);"
    bind_csharp(header, "int slack(struct line *line) { return (long)line % 256 + line[1].first; }")
    body = """
        line* two = line.Allocate(2);
        Console.Write(slack(two));
        try { slack((line*)((byte*)two + 8)); } catch (ArgumentException e) { Console.Write(e.Message); }
    """
    assert (
        run_csharp(body, "Lib.cs")
        == "0a line must be aligned to 256 bytes; get it from line.Allocate"
    )


def test_names_keep_their_spelling_and_never_clash():
    header = """
        struct record { int event, record, Alignment; unsigned mode : 2, get_mode : 2; };
        typedef struct { int ToString; } LayoutKind, *Path;
        enum { Lib = 1, HasLibrary, Array2 };
        extern int count;
        int get_count(void);
        int lock(struct record *in, LayoutKind Loader[][2]);
    """
    bind_csharp(header, "int count = 4; int get_count(void) { return count + 1; }", output="Lib.cs")
    body = """
        var r = new Lib_.@record { @event = 1, record_ = 2, mode = 3, get_mode_ = 1 };
        Console.Write($"{r.mode} {Lib_.count_} {Lib_.get_count()} {Lib_.HasLibrary_("subject")}");
    """
    write("Other.cs", "static class Other { }")
    assert run_csharp(body, "Other.cs", "Lib.cs") == "3 4 5 True"


def test_two_bindings_share_a_project_and_a_file_names_its_namespace():
    bind_csharp(
        "typedef int Byte; Byte one(void);", "int one(void) { return 1; }", output="My.Own.Lib.g.cs"
    )
    sdkbind("/usr/include/zlib.h", "--library", "z", "-o", "Zlib.cs")
    body = """
        Byte small = 255;
        string version = Marshal.PtrToStringUTF8((nint)zlibVersion());
        Console.Write($"{small + My.Own.Lib.one()} {version == System.Text.Encoding.UTF8.GetString(ZLIB_VERSION)}");
    """
    flags = ["-define:SUBJECT_NO_ALIASES"]
    assert run_csharp(body, "Zlib.cs", "My.Own.Lib.g.cs", flags=flags) == "256 True"


def test_constants_that_hold_addresses_and_text():
    header = """
        struct entry { const char *name; int (*run)(void); int *counter; const char *more[2]; };
        int answer(void);
        extern int counter;
        static const struct entry FIRST = {"caf\\xe9", answer, &counter, {0, "b"}};
        #define HUGE ((__SIZE_TYPE__)-1)
    """
    bind_csharp(header, "int counter = 7; int answer(void) { return 42; }")
    body = """
        entry e = FIRST;
        Console.Write($"{e.name[3]} {e.name[4]} {e.run()} {*e.counter} {*(byte*)e.more[1]} {HUGE}");
    """
    assert run_csharp(body, "Lib.cs") == f"233 0 42 7 98 {2**64 - 1}"


def test_blocked_and_opaque_types_keep_layouts_right():
    header = """
        typedef short code;
        enum hidden { A };
        struct secret { double x; };
        typedef int pair[2];
        struct outer { code a; enum hidden h; struct secret b; pair c; int last; };
        int last_of(struct outer *outer);
    """
    options = ["--blocklist-type", "code|secret|hidden", "--opaque-type", "pair"]
    bind_csharp(header, "int last_of(struct outer *o) { return o->last; }", *options)
    assert run_csharp("outer o = new() { last = 5 }; Console.Write(last_of(&o));", "Lib.cs") == "5"


def test_awkward_c_compiles_and_keeps_its_values():
    sdkbind(*AWKWARD, "-o", "Lib.cs")
    body = """
        var rec = REC;
        System_ alias = 1;
        Console.Write($"{rec.big} {rec.g} {rec.sc[0]} {rec.bits} {SIZES[alias]} {WIDE_OPQ} {BIG}");
    """
    assert run_csharp(body, "Lib.cs") == f"-5 1.5 -1 5 {2**64 - 1} {2**40} {2**100}"


def test_bit_fields_of_opaque_and_bit_precise_types():
    sdkbind(*build_odd_bits(), "-o", "Lib.cs")
    body = """
        odd* o = filled();
        odd copy = new() { hidden = o->hidden, choice = o->choice, small = o->small, big = o->big };
        var big = o->big;
        Console.Write($"{o->hidden} {o->choice} {big[0]} {big[8]} {is_filled(&copy)}");
    """
    assert run_csharp(body, "Lib.cs") == "-3 -2 52 3 1"


@pytest.mark.parametrize("triple", ["aarch64-unknown-linux-gnu", "x86_64-pc-windows-msvc"])
def test_bindings_for_another_platform_do_not_load(triple):
    bind_csharp("int answer(void);", "int answer(void) { return 1; }", "--target", triple)
    body = "try { answer(); } catch (DllNotFoundException e) { Console.Write(e.Message); }"
    assert f"these bindings are for {triple}" in run_csharp(body, "Lib.cs")


def test_a_loaded_library_may_be_named_by_another_path():
    bind_csharp("int answer(void);", "int answer(void) { return 1; }")
    Path("link.so").symlink_to("libsubject.so")
    body = 'LoadLibrary("subject", "./link.so"); LoadLibrary("subject", "./libsubject.so");'
    assert run_csharp(f"{body} Console.Write(answer());", "Lib.cs") == "1"


def test_deprecation_reaches_the_caller():
    bind_csharp('/** Use a < b. */ int old(void) __attribute__((deprecated("use \\"new\\"")));')
    assert "/// <summary>Use a &lt; b.</summary>" in Path("Lib.cs").read_text()
    with pytest.raises(AssertionError, match=r'CS0618.*use "new"'):
        run_csharp("old();", "Lib.cs")


def test_a_type_that_the_runtime_cannot_load_is_left_out():
    header = """
        typedef struct huge { char pages[1u << 31]; int last; } huge;
        struct largest { char bytes[(1 << 27) - 12]; int last; };
        typedef char region[1 << 27];
        extern region everything;
        int count(huge *all, region *one, char (*other)[1u << 31]);
    """
    result = bind_csharp(header, "int count(huge *a, region *b, char (*c)[1u << 31]) { return 3; }")
    assert re.findall(r"skipped '(.*)': C# has no type so large", result.stderr) == [
        "struct huge",
        "region",
        "everything",
    ]
    body = 'Console.Write($"{count(null, null, null)} {sizeof(largest)}");'
    assert run_csharp(body, "Lib.cs") == f"3 {(1 << 27) - 8}"


def test_a_long_array_loads_and_is_indexed():
    header = """
        struct frame { char kind; char text[131073]; double samples[3][100000]; short last; };
        struct frame *filled(void);
        int size(void);
    """
    library = """
        struct frame frame = {.text[131072] = 5, .samples[2][99999] = 1.5, .last = 7};
        struct frame *filled(void) { return &frame; }
        int size(void) { return sizeof frame; }
    """
    bind_csharp(header, library)
    body = """
        var f = filled();
        f->text[131072] += 1;
        Console.Write($"{f->text.AsSpan()[^1]} {f->samples[2][99999] * 2} {f->last} {sizeof(frame) == size()}");
    """
    assert run_csharp(body, "Lib.cs") == "6 3 7 True"


def test_a_nan_keeps_its_sign():
    header = """
        #define PLUS __builtin_nan("")
        #define MINUS (-PLUS)
        #define SINGLE __builtin_nanf("")
        static const double table[] = {1, PLUS, MINUS};
        static const struct box { float inside; } boxed = {SINGLE};
        int is_same(int which, double value);
    """
    library = """
        int is_same(int which, double value) {
            double all[] = {PLUS, MINUS, SINGLE, table[1], table[2], boxed.inside};
            return !__builtin_memcmp(&all[which], &value, sizeof value);
        }
    """
    bind_csharp(header, library)
    body = """
        double[] all = [PLUS, MINUS, SINGLE, table[1], table[2], boxed.inside];
        for (int i = 0; i < all.Length; i++) Console.Write(is_same(i, all[i]));
    """
    assert run_csharp(body, "Lib.cs") == "111111"
