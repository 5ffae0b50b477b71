"""C++ in Rust, in bindgen's shapes: real calls agree with g++, and the rest is refused by name."""

import json
import os
import re
from pathlib import Path

import pytest

from support.cpp import FEATURES, FOLDER, assert_agrees_with_cpp, run_beside_cpp
from support.cpp.hierarchies import header_and_library, make_classes
from support.rust_items import facts_of
from support.tools import check_rust, run, sdkbind, write


def bind(header, *arguments):
    write("input.hpp", header)
    return sdkbind("input.hpp", "-o", "bindings.rs", *arguments).stderr


def bind_feature(feature, *arguments):
    return bind((FOLDER / f"{feature}.hpp").read_text(), *arguments)


def library_of(feature):
    return (FOLDER / f"{feature}.cpp").read_text()


def facts():
    return facts_of(Path("bindings.rs").read_text())


def names(kind):
    return {name for each, name in facts() if each == kind}


@pytest.mark.parametrize("feature", FEATURES)
def test_calls_agree_with_gcc(feature, libclang):
    # Each libclang gets one of the two modes.
    bind_feature(feature, *["--bindgen-compatible"] * ("14" in os.environ["LIBCLANG_PATH"]))
    assert_agrees_with_cpp((FOLDER / f"{feature}.rs.in").read_text(), library_of(feature))


@pytest.mark.parametrize("flags", [[], ["--bindgen-compatible", "--enable-cxx-namespaces"]])
def test_a_saved_model_gives_the_same_bindings(flags):
    write("input.hpp", "".join(f'#include "{FOLDER}/{name}.hpp"\n' for name in FEATURES))
    only = ["--allowlist-type=Everything|Square|Text", "--allowlist-function=store::.*"]
    sdkbind("input.hpp", *only, *flags, "-o", "direct.rs", "-o", "model.json")
    sdkbind("--from", "model.json", "-o", "saved.rs")
    run("diff", "direct.rs", "saved.rs")


def checks_of(made, bound):
    """Compares all that is bound of one class with what the library says of it."""
    name = made.name
    yield f"let o = make_{name}();"
    for position, (base, _) in enumerate(made.bases):
        member = f"_base_{position}" if position else "_base"
        cast = f"{name}_as_{base.name}(o)"
        if bound.get(("field", f"{name}.{member}")) == f"pub {base.name}":
            yield f'assert_eq!(&raw mut (*o).{member}, {cast}, "{name}"); // base'
        for method in base.declared:
            if ("fn", f"{base.name}_{method}") in bound:
                ours, theirs = (
                    f"{base.name}_{method}({cast}.cast())",
                    f"call_{base.name}_{method}({cast})",
                )
                yield f'assert_eq!({ours}, {theirs}, "{name}"); // call'
    for position, (_, member) in enumerate(made.fields):
        yield f'assert_eq!((*o).{member} as i32, {position + 3}, "{name}");'
    if ("fn", f"sum_{name}") in bound:
        argument = "o" if "* mut" in bound["fn", f"sum_{name}"] else "o.read()"
        total = sum(range(3, 3 + len(made.fields))) + 100
        yield f'assert_eq!(sum_{name}({argument}, 100), {total}.0, "{name}"); // value'


@pytest.mark.parametrize("seed", range(int(os.environ.get("HIERARCHIES", "1"))))
def test_random_hierarchies_agree_with_gcc(seed):
    classes = make_classes(seed, 100)
    header, library = header_and_library(classes)
    bind(header, "--flat")
    bound = facts()
    body = "\n".join(line for made in classes for line in checks_of(made, bound))
    for kind in ["base", "call", "value"]:
        assert body.count(f"// {kind}") > 20
    run_beside_cpp(f"#![allow(unused_variables)]\n{body}\n", library)


def test_namespaces_become_modules():
    line = ["--module-raw-line", "root::store", "pub const OPEN: bool = true;"]
    bind_feature("namespaces", "--enable-cxx-namespaces", "--rustified-enum=store::Size", *line)
    body = """
        use root::store;
        let mut item: store::type_::Stock = std::mem::zeroed();
        (item.price, item.outer, item.label.width) = (5, root::Item { global: 6 }, 7);
        let counts = (store::count(&item), store::type_::count(&mut item, 3));
        println!("{} {} {}", counts.0, counts.1, store::count1(item.outer));
        assert!(store::OPEN && store::usual == store::Size::large && store::store_SHELVES == 4);
        println!("{} {} {}", store::visitors, store::usual as i32, store::type_::store_version());
    """
    assert_agrees_with_cpp(body, library_of("namespaces"))


@pytest.mark.parametrize(
    ("flags", "wanted"),
    [
        ("--conservative-inline-namespaces", {"store_v2_count", "store_count"}),
        ("--conservative-inline-namespaces --enable-cxx-namespaces", {"root::store::v2::count"}),
        ("--disable-name-namespacing", {"count", "count1", "count2", "store_version"}),
    ],
)
def test_what_names_keep_of_namespaces(flags, wanted):
    bind_feature("namespaces", "--flat", *flags.split())
    assert wanted <= names("fn")


@pytest.mark.parametrize("pattern", ["store::Item::Label", "store::Item_Label", "store_Item_Label"])
def test_a_pattern_matches_each_spelling(pattern):
    bind_feature("namespaces", "--flat", "--allowlist-type", pattern)
    assert names("type") == {"store_Item_Label"}


def test_an_unnamed_enums_constants_have_bindgens_names_only_on_request():
    bind_feature("namespaces", "--bindgen-compatible", "--allowlist-var=store::SHELVES")
    assert facts()["const", "SHELVES"] == "store__bindgen_ty_1 = 4"
    bind_feature("namespaces", "--flat")
    assert "store_SHELVES" in names("const")


def test_an_instance_keeps_its_flat_name_unless_the_set_is_bindgens():
    bind_feature("templates", "--flat")
    assert facts()["type", "Pair_float"] == "Pair < f32 >"
    bind_feature("templates", "--bindgen-compatible")
    assert "Pair_float" not in names("type")


def test_a_callback_gets_an_enums_name_without_its_scopes():
    header = """
        enum Top { A };
        namespace n { struct Path { enum class Verb { B }; typedef enum { C } Kind; }; enum E { D }; }
    """
    write("input.hpp", header)
    arguments = ["input.hpp", "-o", "bindings.rs", "--callbacks=enum_variant_name"]
    asked = sdkbind(*arguments, input="\n" * 4).stdout
    assert re.findall(r"name\t(\w*)", asked) == ["Top", "Verb", "Kind", "E"]


@pytest.mark.parametrize("name", ["Cell::Stored", "Cell_Stored"])
def test_replacing_a_typedef_that_rust_cannot_express_gives_its_template_a_generic(name):
    header = f"""
        template <class T> struct Storage {{ typedef T type; }};
        template <class T> struct Cell {{
            typedef typename Storage<T>::type Stored;
            /** <div rustbindgen replaces="{name}"></div> */
            typedef T Plain;
            Stored value;
        }};
        struct Pair {{ Cell<short> cell; }};
    """
    bind(header, "--bindgen-compatible")
    assert facts()["field", "Cell.value"] == "pub Cell_Stored < T >"
    assert facts()["field", "Pair.cell"] == "pub Cell < c_short >"
    check_rust()


LINKED = """
template <class T> struct Link { T *next; };
template <class T> struct Boxed { T value; };
template <class T> struct Item : Link<Item<T>> { T value; };
template <class T> struct Unknown { Boxed<Boxed<typename T::part>> boxed; };
struct List { Item<short> first; };
const List *list();
"""


def test_a_template_may_be_an_argument_of_a_base_that_only_points_to_it():
    bind(LINKED, "--flat")
    assert facts()["field", "List.first"] == "pub Item < c_short >"
    assert ("field", "Unknown.boxed") not in facts()
    library = """
        #include "input.hpp"
        const List *list() { static Item<short> b{{}, 7}; static List a{{{&b}, 5}}; return &a; }
    """
    body = 'let a = &(*list()).first; println!("{} {}", a.value, (*a._base.next).value);'
    assert run_beside_cpp(body, library) == ["5 7"]


INTERFACE = """
struct Logger { virtual int log(int level) = 0; virtual int log(const char *text) const = 0; };
int use_logger(Logger &logger);
Logger *make_logger();
"""


def test_rust_can_implement_and_call_an_interface():
    bind(INTERFACE, "--vtable-generation", "--nonnull-references")
    library = """
        #include "input.hpp"
        struct Own : Logger { int log(int n) { return -n; } int log(const char *s) const { return *s; } };
        Logger *make_logger() { return new Own; }
        int use_logger(Logger &logger) { return logger.log(4) + logger.log("A"); }
    """
    body = """
        unsafe extern "C" fn level(_: *mut Logger, n: i32) -> i32 { n * 100 }
        unsafe extern "C" fn text(_: *const Logger, _: *const std::ffi::c_char) -> i32 { 1 }
        let table = Logger__bindgen_vtable { Logger_log: level, Logger_log1: text };
        let ours = use_logger(std::ptr::NonNull::from(&mut Logger { vtable_: &table }));
        println!("{ours} {} {}", (*make_logger()).log(3), (*make_logger()).log1(c"B".as_ptr()));
    """
    assert run_beside_cpp(body, library) == ["401 -3 66"]


@pytest.mark.parametrize(
    ("flag", "gained"),
    [
        ("--generate-private-functions", {"Counter_reset", "Counter::reset"}),
        ("--represent-cxx-operators", {"Counter_operator_eq", "Counter::operator_eq"}),
        ("--generate-inline-functions", {"Counter_twice", "Counter::twice", "scale2"}),
        ("--generate-pure-virtual-functions", {"Logger_log", "Logger_log1"}),
    ],
)
def test_a_flag_adds_its_functions(flag, gained):
    header = (FOLDER / "methods.hpp").read_text() + INTERFACE
    bind(header, "--bindgen-compatible")
    before = names("fn")
    bind(header, "--bindgen-compatible", flag)
    assert names("fn") - before == gained


def test_kinds_of_member_can_be_left_out_or_hidden():
    flags = ["--generate=types,destructors", "--respect-cxx-access-specs"]
    bind_feature("methods", "--bindgen-compatible", "--allowlist-type=Counter", *flags)
    assert names("fn") == {"Counter_Counter_destructor", "Counter::destruct"}
    assert not names("field")


@pytest.mark.parametrize(
    ("target", "feature", "refused"),
    [
        ("aarch64-linux-gnu", "values", ["Text::joined", "make_unique"]),
        ("x86_64-pc-windows-msvc", "values", ["Text::joined", "make_unique", "Money::doubled"]),
        ("x86_64-pc-windows-msvc", "virtuals", ["Shape::sides", "Shape::~Shape"]),
    ],
)
def test_what_rust_cannot_call_is_refused_by_name(target, feature, refused):
    said = bind_feature(feature, f"--target={target}")
    for name in refused:
        assert re.search(rf"skipped '{name}': (MSVC returns|.*\n.*pass --shim)", said)


def test_an_empty_member_that_takes_no_room_hides_no_field():
    header = """
        struct NoLock {};
        struct Cell { [[no_unique_address]] NoLock lock; int value; };
        struct Late { long first; int value; [[no_unique_address]] NoLock lock; };
        extern "C" int sum(Cell *cell, Late *late);
    """
    bind(header, "--", "-std=c++20")
    library = '#include "input.hpp"\nint sum(Cell *c, Late *l) { return c->value + l->value; }'
    body = 'println!("{}", sum(&mut Cell { value: 6 }, &mut Late { first: 0, value: 1 }));'
    assert run_beside_cpp(body, library) == ["7"]


def test_wrappers_take_references_and_tell_overloads_apart():
    header = """
        struct Square { int side; };
        static inline int area(const Square &s) { return s.side * s.side; }
        static inline int area(Square &&s, bool half, const wchar_t *) { return area(s) >> half; }
        static inline int &side_of(Square &s) { return s.side; }
    """
    bind(header, "--wrap-static-fns", "--bindgen-compatible")
    body = """
        let mut square = Square { side: 3 };
        *side_of(&mut square) = 4;
        println!("{} {}", area(&square), area1(&mut square, true, std::ptr::null()));
    """
    assert run_beside_cpp(body, Path("bindings_extern.cpp").read_text()) == ["16 8"]


def test_an_instance_with_unseen_bases_is_passed_only_if_it_is_trivial():
    header = """
        template <class T> struct Operations {};
        template <> struct Operations<char> { ~Operations(); };
        template <class T> class Handle : Operations<T> { public: const T *to; };
        int read(Handle<int> handle);
        int read_char(Handle<char> handle);
    """
    assert "skipped 'read_char'" in bind(header)
    library = '#include "input.hpp"\nint read(Handle<int> handle) { return *handle.to; }'
    body = 'println!("{}", read(Handle_int { to: &7, ..std::mem::zeroed() }));'
    assert run_beside_cpp(body, library) == ["7"]


def test_a_typedef_in_an_opaque_template_keeps_its_parameter():
    header = "template <class T> struct Maybe { typedef T Value; T value; }; Maybe<int> one;"
    bind(header, "--opaque-type=Maybe.*")
    check_rust()


def test_a_modules_own_lines_may_import_what_the_root_has_too():
    header = "namespace js { struct Base { unsigned a : 1; }; } struct Base : js::Base {};"
    lines = ["--raw-line=pub mod mine { pub struct Base(pub u32); }", "--blocklist-type=js::Base"]
    lines += ["--module-raw-line", "root::js", "pub use super::super::mine::*;"]
    bind(header, "--enable-cxx-namespaces", *lines)
    check_rust()


def test_an_instance_with_no_generic_comes_even_without_recursion():
    header = "template <int N> struct Bytes { char all[N]; }; struct Key { Bytes<3> bytes; };"
    bind(header, "--bindgen-compatible", "--allowlist-type=Key", "--no-recursive-allowlist")
    check_rust()


def test_char16_can_be_a_type_of_the_users():
    line = "--raw-line=pub struct bindgen_cchar16_t(pub u16);"
    bind("struct Letter { char16_t *unit; };", "--use-distinct-char16-t", line)
    assert facts()["field", "Letter.unit"] == "pub * mut bindgen_cchar16_t"


def test_a_blocklisted_template_is_the_users_generic():
    line = "--raw-line=#[repr(C)] pub struct Pair<T>(pub T, pub T);"
    bind_feature("templates", "--bindgen-compatible", "--blocklist-type=Pair", line)
    assert facts()["type", "Point"] == "Pair < f32 >"
    check_rust()


def test_the_model_describes_classes_for_any_language():
    sdkbind(FOLDER / "virtuals.hpp", "-o", "model.json")
    saved = json.loads(Path("model.json").read_text())["declarations"]
    found = {declaration.get("name"): declaration for declaration in saved}
    bases = [(base["type"], base.get("offset", 0)) for base in found["Square"]["bases"]]
    assert bases == [("struct Shape", 0), ("struct Named", 16)]
    area = found["Square_area"]
    assert (area["owner"], area["method"], area["const"]) == ("struct Square", "ordinary", True)
    assert "parameters" not in area["type"]


def test_verify_asks_only_what_cpp_can_answer():
    write("input.hpp", "".join(f'#include "{FOLDER}/{name}.hpp"\n' for name in FEATURES))
    assert "agrees on" in sdkbind("verify", "input.hpp", "--strict", "--bindgen-compatible").stdout


def test_explain_takes_a_qualified_name():
    said = sdkbind("explain", "Counter::add", FOLDER / "methods.hpp").stdout
    assert re.findall(r"bound as (\w+)", said) == ["Counter_add", "Counter_add1"]


def test_an_objective_c_interface_is_reported():
    write("input.h", "@interface Window\n- (int)width;\n@end\nint count(Window *window);")
    said = sdkbind("input.h", "-o", "bindings.rs", "--", "-x", "objective-c").stderr
    assert re.search(r"skipped '.*Window': it is an Objective-C", said)
    check_rust()


def test_an_object_that_points_into_itself_is_built_in_a_box():
    header = """
        #include <string>
        #include <vector>
        struct Named { std::string names[1]; };
        struct Person : Named { Person(); int initial() const; };
        struct Numbers { Numbers(); std::vector<int> all; };
    """
    library = """
        #include "input.hpp"
        Person::Person() { names[0] = "Ada"; }
        int Person::initial() const { return names[0].data() == (char *)this + 16 ? names[0][0] : 0; }
        Numbers::Numbers() {}
    """
    bind(header, "--allowlist-item=Person.*|Numbers.*")
    body = 'let _: Numbers = Numbers::new(); print!("{}", Person::new().initial());'
    assert run_beside_cpp(body, library) == ["65"]


def test_an_instance_that_is_only_pointed_to_is_generic_only_if_its_layout_is_certain():
    instances = ["pair<empty>", "pair<tail>", "pair<full>", "kid<int>", "kid<char>", "has<int>"]
    instances += ["bare<empty>", "bare<full>", "own<poly>", "own<full>"]
    instances += ["bare<kid<int>>", "bare<kid<char>>", "bare<unknown>"]
    header = """
        struct empty {}; struct tail { tail(); int a; char b; }; struct full { int a; };
        struct poly { virtual void f(); }; struct unknown;
        template <class T> struct pair : T { char last; };
        template <class T> struct base { base(); T t; char c; };
        template <class T> struct kid : base<T> { char last; };
        template <class T> struct special { T t; };
        template <> struct special<int> { long a, b; };
        template <class T> struct has { special<T> s; char last; };
        template <class T> struct bare { [[no_unique_address]] T t; char last; };
        template <class T> struct own : T { virtual void g(); char last; };
    """
    bind(header + "".join(f"{each} *get{n}();" for n, each in enumerate(instances)))
    generic = re.findall(r"fn get(\d+)\(\) -> \*mut (\w+<.*>);", Path("bindings.rs").read_text())
    assert [instances[int(n)] for n, _ in generic] == [
        "pair<full>",
        "kid<char>",
        "bare<full>",
        "own<full>",
        "bare<kid<char>>",
    ]
    offsets = "".join(f'printf("%zu\\n", offsetof({instances[int(n)]}, last));' for n, _ in generic)
    includes = '#include <stddef.h>\n#include <stdio.h>\n#include "input.hpp"\n'
    body = "".join(f'println!("{{}}", std::mem::offset_of!({each}, last));' for _, each in generic)
    library = f'{includes}extern "C" void expected() {{ {offsets} fflush(stdout); }}'
    assert_agrees_with_cpp(f"use std::ffi::*; {body}", library)
