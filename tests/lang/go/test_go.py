"""What Go bindings offer beyond the layouts, values and calls that the harness compares."""

import re
from pathlib import Path

import pytest

from support.awkward import AWKWARD, build_odd_bits
from support.go_engines import ENGINES
from support.harness.go import check_go, go
from support.harness.hard_headers import FOLDER
from support.loading.linking import LinkingScenarios
from support.loading.scenarios import generate
from support.tools import CUDA_WHEELS, ROOT, run, sdkbind, write


@pytest.fixture(params=ENGINES, ids=str)
def engine(request):
    return request.param


class TestLoading(LinkingScenarios):
    engine = ENGINES[0]

    def build(self, folder):
        generate(folder, *self.engine.flags, "-o", "toy/toy.go")
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            self.engine.go("build", "-o", "ask", "ask.go")
        return [folder / "ask"]


class TestLoadingWithCgo(TestLoading):
    engine = ENGINES[1]


def test_names_enums_and_members(engine):
    output = engine.run(
        """
        fmt.Println(Echo(VERDANT), Echo(-4), Echo(99), Count(), Count_(), GoString(), GoString_(CString("s")))
        var r Record
        r.X = 1
        r.SetWord(0x102)
        r.SetShade(DARK)
        r.Pair().Halves[0]++
        fmt.Println(r.Word(), r.Shade(), r.X_hidden, TEXT, unsafe.Slice(Three().Items(), 3), ENTRY().Run.Func()(1))
        """,
        """
        typedef enum { RED, GREEN, VERDANT = 1, DARK = -4 } color;
        color echo(color type);
        int count(void), Count(void), goString(void);
        struct record { struct { int x; }; union { int word; struct { short halves[2]; } pair; };
                        color shade : 4; int _hidden; };
        struct list { char count; int items[]; } *three(void);
        static const struct { color (*run)(color); } ENTRY = {echo};
        #define TEXT "a\\"b"
        """,
        """
        color echo(color c) { return c; }
        int count(void) { return 1; } int Count(void) { return 2; } int goString(void) { return 3; }
        struct list list = {3, {5, 6, 7}}; struct list *three(void) { return &list; }
        """,
    ).stdout
    assert output == 'GREEN DARK Color(99) 2 1 3 s\n259 DARK 0 a"b [5 6 7] GREEN\n'


def test_callbacks_and_function_pointers(engine):
    output = engine.run(
        """
        fmt.Println(With_records(NewFuncPtr(func(e Either, p Packed, x float32) (sum Packed) {
            sum.SetD(e.D() + p.D() + float64(x))
            return sum
        })))
        fmt.Println(With_float(NewFuncPtr(func(x float32) float32 { return x * 2 })))
        fmt.Println(With_pair(NewFuncPtr(func(p Pair) Pair { return Pair{p.D + 1, p.N + 1} })))
        Walk(NewFuncPtr(func(node Node_t, ok bool) { fmt.Println(node.Value, ok) }))
        fmt.Println(Swapper().Func()(Pair{2, 5}))
        """,
        """
        typedef union { double d; long l; } either;
        typedef struct __attribute__((packed)) { char c; double d; } packed;
        typedef struct { double d; int n; } pair;
        typedef struct node *node_t;
        struct node { int value; void (*visit)(node_t, _Bool); };
        double with_records(packed (*)(either, packed, float));
        float with_float(float (*)(float));
        double with_pair(pair (*)(pair));
        void walk(void (*)(node_t, _Bool));
        pair (*swapper(void))(pair);
        """,
        """
        double with_records(packed (*f)(either, packed, float))
        { return f((either){1.5}, (packed){1, 2.0}, 0.25).d; }
        float with_float(float (*f)(float)) { return f(1.25); }
        double with_pair(pair (*f)(pair)) { pair p = f((pair){0.5, 10}); return p.d + p.n; }
        void walk(void (*f)(node_t, _Bool)) { f(&(struct node){8}, 1); }
        static pair swap(pair p) { return (pair){p.n, p.d}; }
        pair (*swapper(void))(pair) { return swap; }
        """,
    ).stdout
    assert output.splitlines() == ["3.75", "2.5", "12.5", "8 true", "{5 2}"]


def test_what_c_points_to_survives_a_moving_stack_and_a_collection(engine):
    output = engine.run(
        """
        var deep func(int) int
        deep = func(n int) int { if n == 0 { runtime.GC(); return 0 }; return deep(n-1) + 1 }
        grow := NewFuncPtr(func() { deep(100000) })
        var direct, held int32
        handle := Handle_t(LEGACY)
        Store(grow, &direct, Holder{&held})
        fmt.Println(direct, held, handle)
        """,
        """
        typedef struct handle *handle_t;
        #define LEGACY ((handle_t)1)
        typedef struct { int *place; } holder;
        void store(void (*between)(void), int *direct, holder held);
        """,
        "void store(void (*f)(void), int *direct, holder h) { f(); *direct = 1; *h.place = 2; }",
    ).stdout
    assert output == "1 2 1\n"


def test_an_over_aligned_record_is_allocated_aligned_or_not_passed(engine):
    result = engine.run(
        """
        for range 100 { fmt.Print(Misalignment(NewLine())) }
        var pages []*Page
        var ones []*One
        text := func(letter byte) *byte { return &(&[64]byte{letter})[0] }
        for i := range 100 {
            pages, ones = append(pages, NewPage()), append(ones, NewOne())
            pages[i].Name, ones[i].Name = text('p'), text('o')
        }
        runtime.GC()
        for range 10000 { NewOne().Name = text('x') }
        for i := range 100 { fmt.Print(Faults(pages[i], ones[i])) }
        Misalignment((*Line)(unsafe.Add(unsafe.Pointer(NewTwo()), 8)))
        """,
        """
        struct __attribute__((aligned(128))) line { int word; };
        typedef struct line two[2];
        int misalignment(struct line *);
        struct __attribute__((aligned(64))) page { const char *name; char more[600]; };
        typedef struct named { const char *name; long more[2]; } one __attribute__((aligned(64)));
        int faults(struct page *, one *);
        """,
        """
        int misalignment(struct line *line) { return (long)line % 128; }
        int faults(struct page *p, one *o) { return (*p->name != 'p') + (*o->name != 'o'); }
        """,
        status=2,
    )
    assert result.stdout == "0" * 200
    assert "aligned to 128 bytes; allocate it with NewLine" in result.stderr


def test_awkward_c_compiles_and_keeps_its_values(engine):
    body = """
        var wide Hb
        wide.SetW([2]uint64{5, 1 << 35})
        fmt.Println(REC.D, REC.F, REC.G(), *REC.P, REC.Sc, REC.Bits(), REC.H, GoString(NAMES[2]))
        fmt.Printf("%x %s", wide.W(), TAB[1][:3])
    """
    output = engine.run(body, "", "", *AWKWARD).stdout
    assert output == "-0 +Inf 1.5 99 [-1 0 0] 5 1 b\n[5 fffffff800000000] cde"


def test_bit_fields_of_opaque_and_bit_precise_types(engine):
    engine.bind(*build_odd_bits())
    body = """
        var copy Odd
        o := Filled()
        copy.SetHidden(o.Hidden()); copy.SetChoice(o.Choice()); copy.SetSmall(o.Small()); copy.SetBig(o.Big())
        fmt.Println(o.Big(), Is_filled(&copy))
    """
    assert engine.run_main(body).stdout == "[4660 3] 1\n"


def test_a_wrong_size_does_not_compile():
    sdkbind(write("input.h", "struct s { int a, b; };"), "-o", "api/api.go")
    write("api/api.go", Path("api/api.go").read_text().replace("\tB int32", "\tB int64"))
    with pytest.raises(AssertionError, match=r"\*\[16\]byte\) as \*\[8\]byte"):
        go("build", "./api")


def test_what_go_cannot_do_is_named():
    header = """
        struct pair { int a, b; }; int print(struct pair, ...);
        struct big { char bytes[300]; }; void take(struct big);
        static const struct { void *p; } SMALL = {(void *)1};
    """
    messages = sdkbind(write("input.h", header), "-o", "api/api.go").stderr
    assert re.findall(r"skipped '(\w+)'", messages) == ["print", "take", "SMALL"]


def test_the_package_is_named_after_its_folder():
    for folder, package in [("cuda", "cuda"), ("3d-lib", "dlib"), ("type", "type_")]:
        sdkbind(write("input.h", "int x;"), "-o", f"{folder}/x.go")
        assert f"\npackage {package}\n" in Path(folder, "x.go").read_text()


def test_comments_are_as_gofmt_leaves_them():
    hostile = write(
        "hostile.h",
        """
        /** First.
         *
         * #   Spaced\u3000
         *
         * Looks Like A Heading
         *
         * Has ``quotes'' and
         * +build lines
         *
         * [link]: https://example.com
         *
         * - an item that goes on with
         *   2. something like another
         * @code
         *     indented();
         *       more();
         * @endcode
         * - after the code
         * @code
         * - not a list
         * @endcode
         */
        int documented(void);
        """,
    )
    headers = [
        hostile,
        ROOT / "tests/golden/documented/documented.h",
        FOLDER / "comments_encoding.h",
    ]
    sdkbind(*headers, "-o", "api/api.go")
    check_go("api/api.go")
    assert "//\tindented();\n//\t  more();\n" in Path("api/api.go").read_text()


def test_cuda_and_hip_are_bound_whole_and_called(engine):
    cuda = ["--sdk=cuda", "--root", CUDA_WHEELS, "--libs=runtime,driver", "-o", "cuda/cuda.go"]
    for arguments in (cuda, ["--sdk=hip", "-o", "hip/hip.go"]):
        assert "skipped" not in sdkbind(*engine.flags, *arguments).stderr
        assert run("gofmt", "-l", arguments[-1]).stdout == ""
    write(
        "main.go",
        """
        package main
        import ("fmt"; "subject/cuda")
        func main() {
            var version int32
            fmt.Println(cuda.CudaRuntimeGetVersion(&version).Err(), version, *cuda.NewDim3())
            fmt.Println(cuda.CudaErrorMemoryAllocation.Err())
        }
        """,
    )
    engine.go("build", "-gcflags=-N -l", "-o", "main", "main.go")
    output = run("./main", env={"CUDA_PATH": CUDA_WHEELS}).stdout
    assert output == "<nil> 13000 {1 1 1}\ncudaErrorMemoryAllocation: out of memory\n"


def test_a_string_cannot_fill_an_array_of_opaque_characters():
    header = 'typedef char unit; static const struct name { unit text[3]; } NAME = {"ab"};'
    result = sdkbind(write("input.h", header), "--opaque-type=unit", "-o", "api/api.go")
    assert "skipped 'NAME': the type 'unit' is opaque" in result.stderr
    check_go("api/api.go")


def test_an_opaque_status_has_no_value_for_a_missing_function(tmp_path):
    generate(tmp_path, "--opaque-type=(toy|drv)_status", "-o", "toy/toy.go")
    check_go("toy/toy.go")
