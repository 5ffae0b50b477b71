"""Function-like macros: their types, their names, and what is refused."""

import json
import sys
from pathlib import Path

import pytest

from support.python_engines import ENGINES
from support.tools import (
    CUDA_WHEELS,
    bind,
    bound_names,
    check_rust,
    run,
    run_rust,
    sdkbind,
    shared_library,
    write,
)

TYPED = """
    #include <stdint.h>
    struct buffer { int used; unsigned flags : 3; };
    typedef struct { short left, right; } span;
    int fill(struct buffer *buffer, short by);
    extern int level;
    #define FILL_TWO(b) fill((b), 2)
    #define USED(p) (((struct buffer *)(p))->used)
    #define FLAGS(p) ((p)->flags)
    #define WIDTH(s) ((s).right - (s).left)
    #define LOW(x) ((uint8_t)(x))
    #define VENDOR(x) ((x) >> 56)
    #define ALIGN(x) (((x) + 7u) & ~7u)
    #define HALF(x) ((x) * 0.5)
    #define CLEAR(p) do { (p)->used = 0; (p)->flags = 7; } while (0)
    #define LEVEL (level + 1)
    #define OLD_LOW LOW
"""
LIBRARY = "int level = 4; int fill(struct buffer *b, short by) { return b->used += by; }"


def test_types_come_from_callees_casts_and_members(libclang):
    bind(TYPED)
    body = """
        let mut b: buffer = std::mem::zeroed();
        assert_eq!((FILL_TWO(&mut b), USED(&mut b), LEVEL()), (2, 2, 5));
        CLEAR(&mut b);
        assert_eq!((b.used, FLAGS(&b), WIDTH(span { left: 2, right: 9 })), (0, 7, 7));
        const KNOWN: (u8, i64, i64, f64) = (LOW(0x1_0000_0102), VENDOR(3 << 56), ALIGN(9), HALF(1.5));
        assert_eq!((KNOWN, OLD_LOW(257)), ((2, 3, 16, 0.75), 1));
        let callback: Option<unsafe extern "C" fn(i64) -> u8> = Some(LOW);
        assert_eq!(callback.unwrap()(258), 2);
    """
    run_rust(body, c_source=f'#include "input.h"\n{LIBRARY}')


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_python_checks_arguments_as_for_any_function(engine):
    module = engine.module(TYPED, LIBRARY)
    buffer = module.buffer()
    assert (module.FILL_TWO(buffer), module.USED(p=buffer), module.LEVEL()) == (2, 2, 5)
    assert module.WIDTH(module.span(2, 9)) == 7
    with pytest.raises(OverflowError, match="LOW"):
        module.LOW(2**63)
    with pytest.raises(TypeError, match="a pointer to buffer"):
        module.USED(module.span())


def test_the_c_loader_keeps_macros_as_macros():
    write("input.h", TYPED + "#define NEW(type) ((type){0})\n#define LOST(x) hidden(x)\n")
    shared_library("libsubject.so", f'#include "input.h"\n{LIBRARY}')
    assert "LOST" in sdkbind("input.h", "--library", "./libsubject.so", "-o", "api.h").stderr
    main = """#include "api.h"
        _Static_assert(OLD_LOW(257) == 1, "a constant expression");
        int main(void) { struct buffer b = NEW(struct buffer); return FILL_TWO(&b) + LEVEL; }
    """
    run("gcc", "-Wall", "-Werror", write("main.c", main), "-o", "main")
    run("./main", status=7)


REFUSED = {
    "(x) ((x) | 0x80000000u)": "--macro 'unsigned BAD(int x)'",
    "(x) ((x) < 5u)": "--macro 'int BAD(int x)'",
    "(x) print(0, x)": "--macro 'int BAD(int x)'",
    "(p) ((p)->shared)": "--macro 'RESULT BAD(TYPE p)'",
    "(p) (*(p))": "--macro 'RESULT BAD(TYPE p)'",
    "(p) (take_a(p) + take_b(p))": "depends on the types of its arguments",
    "(x) sizeof(x)": "depends on the type of an argument",
    "(x) ((x) = 1)": "changes an argument",
    "(x) #x": "the text of an argument",
    "(x) x##u": "pastes an argument",
    "(x) print(__LINE__, x)": "where or when it is used",
    "(x) (__func__[x])": "where or when it is used",
    "(x) do { if (x) return; } while (0)": "returns from the function",
    "(x) for (int i = 0; i < x; i++)": "fragment",
    "(...) print(__VA_ARGS__)": "any number of arguments",
    "(x) (&(struct a){x})": "the address of a compound literal",
    "(p) ((p)->bits++ - 1 < 0)": "where gcc and clang differ",
    '(x) ({ __asm__("nop"); x; })': "assembly",
    "(x) ((long double)(x) * 2 > 1)": "not a number, a pointer or a plain record|long double",
}


def test_the_rest_is_refused_by_name_and_reason(libclang):
    header = "struct a { int shared; }; struct b { int shared; unsigned bits : 3; }; int print(int, ...);\n"
    header += "int take_a(struct a *), take_b(struct b *);\n"
    header += "".join(f"#define BAD{at}{text}\n" for at, text in enumerate(REFUSED))
    summary = bind(header).stderr
    assert f"{len(REFUSED)} macros or inline functions were left out (BAD0," in summary
    assert summary.count("\n") == 1
    warnings = bind(header, "--allowlist-function", "BAD.*").stderr.split("warning: skipped ")[1:]
    assert not any(name.startswith("BAD") for name in bound_names())
    for at, (warning, reasons) in enumerate(zip(warnings, REFUSED.values(), strict=True)):
        assert any(each.replace("BAD", f"BAD{at}") in warning for each in reasons.split("|")), (
            warning
        )


def test_pasting_through_another_macro_is_refused_only_if_it_changes_an_argument():
    header = """
        #define JOIN(a, b) a##b
        #define UNSIGNED(x) JOIN(x, u)
        #define NEXT(x) (JOIN(x, ) + JOIN(1, 0))
    """
    assert "pastes an argument" in bind(header, "--allowlist-function", "UNSIGNED|NEXT").stderr
    run_rust("assert_eq!(NEXT(2), 12);")


def test_a_prototype_gives_the_types():
    header = "#define MARK(x) ((x) | 0x80000000u)\n#define FIRST(p) (*(p))\n"
    header += (
        "#define SUM(...) sum(__VA_ARGS__)\nstatic inline int sum(int a, int b) { return a + b; }"
    )
    prototypes = ["unsigned MARK(int x)", "long FIRST(const short *p)", "int SUM(int a, int b)"]
    bind(header, *(word for each in prototypes for word in ("--macro", each)))
    run_rust("assert_eq!((MARK(-1), FIRST(&-3), SUM(1, 2)), (u32::MAX, -3, 3));")
    assert "names no macro" in bind(header, "--macro", "int OTHER(int x)").stderr


@pytest.mark.parametrize(
    ("prototype", "error"),
    [
        ("int ONE(int a, int b)", "another number of parameters"),
        ("nothing ONE(int a)", "does not fit"),
        ("int ONE(int a); int other", "is not a C prototype"),
    ],
)
def test_a_wrong_prototype_is_an_error(prototype, error):
    assert error in bind("#define ONE(x) (x)", "--macro", prototype, status=1).stderr


def test_a_macro_takes_the_name_of_the_function_that_it_hides(libclang):
    header = """#include <ctype.h>
        int scale(int x), scale_by(int x, int factor), same(void *p), lost(int x);
        #define scale(x) scale_by((x), 2)
        #define same(p) same((char *)(p))
        #define lost(x) scale_by(x, __LINE__)
    """
    bind(header)
    library = "int scale(int x) { return x; } int scale_by(int x, int by) { return x * by; }"
    run_rust("assert_eq!((scale(21), scale_function(21)), (42, 21));", c_source=library)
    names = bound_names()
    assert {"same", "lost_function", "isalpha"} <= names
    assert not {"same_function", "lost", "isalpha_function"} & names
    assert "C calls the macro" in bind(header, "--bindgen-compatible").stderr
    assert "scale_function" not in Path("bindings.rs").read_text()


def test_an_inline_function_that_forwards_has_its_targets_symbol():
    bind("int step_2(int x); static inline int step(int x) { return step_2(x); }")
    assert '#[link_name = "step_2"]' in Path("bindings.rs").read_text()
    run_rust("assert_eq!(step(1), 3);", c_source="int step_2(int x) { return x + 2; }")


def test_a_caller_goes_with_what_it_calls():
    header = "int inner(int); static inline int outer(int x) { return inner(x) + 1; }\n"
    header += "#define OUTERMOST(x) outer(x)"
    bind(header, "--allowlist-function", "OUTERMOST")
    assert bound_names() == {"inner", "outer", "OUTERMOST"}
    assert (
        "'outer', which is not" in bind(header, "--blocklist-function", "inner", "--verbose").stderr
    )
    assert not bound_names()


def test_what_is_typed_but_not_translated_can_be_wrapped():
    header = "static int calls;\n#define COUNT(by) (calls += (int)(by))\n#define TWICE(x) ((x) * 2)"
    bind(header, "--wrap-static-fns")
    wrappers = Path("bindings_extern.c").read_text()
    assert "TWICE" not in wrappers
    run_rust("COUNT(2); assert_eq!((COUNT(3), TWICE(4)), (5, 8));", c_source=wrappers)


STYLES = [
    ["--default-enum-style", "rust", "--default-alias-style", "new_type"],
    ["--default-enum-style", "moduleconsts", "--opaque-type", "level|combiner", "--dynamic"],
    ["--use-core", "--no-derive-copy", "--rust-target", "1.64", "--raw-line", "// flat"],
]


@pytest.mark.parametrize("style", STYLES, ids=lambda style: style[1])
def test_translations_compile_in_every_style(style):
    header = Path(__file__).parents[1] / "support/bodies/constructs.h"
    sdkbind(header, "--allowlist-function", "[A-Z].*", "-o", "bindings.rs", *style)
    assert "fn Records(" in Path("bindings.rs").read_text()
    check_rust()


def test_a_saved_body_is_the_same_and_is_checked():
    header = Path(__file__).parents[1] / "support/bodies/constructs.h"
    sdkbind(header, "--allowlist-function", "[A-Z].*", "-o", "direct.rs", "-o", "model.json")
    sdkbind("--from", "model.json", "-o", "saved.rs")
    assert Path("saved.rs").read_text() == Path("direct.rs").read_text()
    model = json.loads(Path("model.json").read_text())
    body = next(each["body"] for each in model["declarations"] if each.get("name") == "Deep")
    deep = ["parameter", "u64", 0]
    for _ in range(60):
        deep = ["negate", "u64", deep]
    for statement in ["break"], ["return", ["local", "u64", 99]], ["return", deep], ["return", 1]:
        body["tree"] = ["block", statement, ["trap"]]
        write("damaged.json", json.dumps(model))
        assert "the model is damaged" in sdkbind("--from", "damaged.json", status=1).stderr


SYSTEM = "#include <errno.h>\n#include <sys/select.h>\n#include <sys/wait.h>\n#include <zlib.h>\n"


def test_macros_of_real_libraries_from_rust():
    bind(f"{SYSTEM}#include <unistd.h>")
    body = """
        let (mut set, mut stream): (fd_set, z_stream) = std::mem::zeroed();
        FD_SET(70, &mut set);
        assert_eq!((FD_ISSET(70, &set), FD_ISSET(6, &set), WEXITSTATUS(0x300)), (1, 0, 3));
        assert_eq!((deflateInit(&mut stream, 6), deflateEnd(&mut stream)), (0, 0));
        assert_eq!((close(-1), errno()), (-1, EBADF as i32));
    """
    run_rust(body, flags=["-lz"])


def test_macros_of_real_libraries_from_python():
    sdkbind(write("input.h", f"{SYSTEM}#include <unistd.h>"), "--library", "z", "-o", "api.py")
    main = """if True:
        from api import *
        ready, stream = fd_set(), z_stream()
        FD_SET(70, ready)
        assert (FD_ISSET(70, ready), FD_ISSET(6, ready), WEXITSTATUS(0x300)) == (1, 0, 3)
        assert (deflateInit(stream, 6), deflateEnd(stream)) == (0, 0)
        assert (close(-1), errno()) == (-1, EBADF)
    """
    run(sys.executable, "-c", main)


def test_cudas_inline_functions_and_vulkans_versions():
    include = next(CUDA_WHEELS.rglob("cuda_runtime_api.h")).parent
    header = "#include <cuda_runtime.h>\n#include <cuComplex.h>\n#include <vulkan/vulkan_core.h>"
    bind(
        header,
        "--allowlist-item",
        "make_cu.*|cuCmul|VK_(MAKE_)?API_VERSION.*",
        "--",
        f"-I{include}",
    )
    run_rust("""
        let product = cuCmul(make_cuDoubleComplex(1.0, 2.0), make_cuDoubleComplex(3.0, 4.0));
        assert_eq!((product.x, product.y, make_cudaExtent(1, 2, 3).depth), (-5.0, 10.0, 3));
        assert_eq!(VK_MAKE_API_VERSION(0, 1, 3, 0), VK_API_VERSION_1_3);
    """)


def test_a_liburing_request():
    bind("#include <liburing.h>", "--allowlist-function", "io_uring_.*")
    body = """
        let (mut ring, mut request): (io_uring, io_uring_sqe) = std::mem::zeroed();
        io_uring_prep_close(&mut request, 7);
        assert_eq!((request.opcode, request.fd), (19, 7));
        // Some kernels and containers refuse rings.
        if io_uring_queue_init(2, &mut ring, 0) == 0 {
            let (request, mut done) = (io_uring_get_sqe(&mut ring), std::ptr::null_mut());
            io_uring_prep_nop(request);
            io_uring_sqe_set_data64(request, 42);
            assert_eq!((io_uring_submit(&mut ring), io_uring_wait_cqe(&mut ring, &mut done)), (1, 0));
            assert_eq!(io_uring_cqe_get_data64(done), 42);
            io_uring_cqe_seen(&mut ring, done);
            assert_eq!(io_uring_cq_ready(&ring), 0);
            print!("submitted");
        }
    """
    print(run_rust(body, flags=["-luring"]))


def test_explain_shows_the_signature():
    answer = sdkbind("explain", "FILL_TWO", write("input.h", TYPED)).stdout
    assert "typed as int FILL_TWO(struct buffer *b)" in answer
    assert "Rust: translated as FILL_TWO" in answer


def test_diff_compares_bodies():
    for version, factor in ("old", 2), ("new", 3):
        header = (
            f"#define SCALE(x) ((x) * {factor})\nstatic inline int same(int x) {{ return -x; }}"
        )
        sdkbind(write(f"{version}.h", header), "-o", f"{version}.json")
    changes = sdkbind("diff", "old.json", "new.json", status=None).stdout
    assert "((x) * 2)" in changes
    assert "((x) * 3)" in changes
    assert "same" not in changes


def test_verify_compares_translations_with_the_compiler():
    header = """
        #ifdef __clang__
        #define STEP 1
        #else
        #define STEP 2
        #endif
        #define NEXT(x) ((x) + STEP)
        #define MIX(x, y) ((unsigned char)(x) << 3 ^ (y) / 7 % 5)
        static inline short pick(int x, unsigned y) { switch (x) { case 1: y++; case 3: return y >> 1; } return -x; }
    """
    options = ["--allowlist-function", "NEXT|MIX|pick"]
    found = sdkbind("verify", write("input.h", header), *options, env={"CC": "gcc"}).stdout
    assert "the translation of 'NEXT'" in found
    assert "agrees on 3 of 4" in found


def test_a_header_that_is_read_as_cpp(libclang):
    header = """
        extern "C" { struct box { int size; }; int grow(box *b, int by); int by_reference(int &x); }
        static inline bool is_large(const box *b) { return b && b->size > 5; }
        static inline int lost(int x) { return by_reference(x); }
        #define DOUBLE(b) grow(b, (b)->size)
    """
    assert "(lost)" in bind(header, "--", "-xc++").stderr
    body = "let mut b = box_ { size: 3 }; assert!(!is_large(&b) && DOUBLE(&mut b) == 6 && is_large(&b));"
    run_rust(body, c_source="int grow(int *size, int by) { return *size += by; }")
