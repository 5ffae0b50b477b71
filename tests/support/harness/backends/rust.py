"""Asks the facts in Rust."""

import re
from pathlib import Path
from typing import ClassVar

from support.harness import facts as f
from support.harness.backend import EXOTIC_CALLS, REFUSED_BY_ALL, PointerBackend
from support.tools import run, write

PRELUDE = """
#![allow(warnings)]
mod ffi { include!("bindings.rs"); }
use ffi::*;
use std::{ffi::*, mem::{align_of, size_of, MaybeUninit}, primitive::u8};

trait Integer { fn show(self); }
macro_rules! integers { ($($t:ty)*) => { $(impl Integer for $t {
    fn show(self) { println!("{self}") }
})* } }
integers!(i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 isize usize);
impl Integer for bool { fn show(self) { u8::from(self).show() } }
impl<T> Integer for *mut T { fn show(self) { (self as usize).show() } }

fn show_integer(value: impl Integer) { value.show() }
fn show_float(value: impl Into<f64>) { println!("{:e}", value.into()) }
unsafe fn show_bytes<T>(value: &T) {
    let bytes = std::slice::from_raw_parts((value as *const T).cast::<u8>(), size_of::<T>());
    println!("{}", bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
}
"""

FUNCTION = 'std::option::Option<unsafe extern "C" fn({}) -> {}>'


def has_type(value, type):
    """Compiles only if the value has the type."""
    return f"{{ let _: {type} = {value}; true }}"


def new_local(type):
    return f"let mut storage = MaybeUninit::<{type}>::uninit(); let local = storage.as_mut_ptr();"


class Declarations:
    """The names and the members' types in the bindings, as a reader would look them up."""

    def __init__(self, text):
        text = re.sub(r"^ *///.*", "", text.split("mod __support")[0], flags=re.MULTILINE)
        self.names = set(re.findall(r"pub (?:const|type|struct|union|fn|static) (\w+)", text))
        self.aliases = dict(re.findall(r"pub type (\w+) =\s+([^\n]+);", text))
        self.wrappers = dict(re.findall(r"pub struct (\w+)\(pub ([^\n]+)\);", text))
        self.records = {
            name: dict(re.findall(r"pub (\w+):\s+([^\n]+?),?$", body, re.MULTILINE))
            for name, body in re.findall(r"pub (?:struct|union) (\w+) \{([^}]*)", text)
        }

    def item(self, name, keyword=""):
        spellings = [f"{keyword}_{name}", name, name.replace("$", "_") + "_"]
        return next((each for each in spellings if each in self.names), name)

    def unwrap(self, place, type):
        """Looks through aliases and wrappers. Returns the place inside them, and its type."""
        if type in self.aliases:
            return self.unwrap(place, self.aliases[type])
        if type in self.wrappers:
            return self.unwrap(f"{place}.0", self.wrappers[type])
        wrapper, _, inner = type[:-1].partition("<")
        if wrapper == "__Unaligned":
            return self.unwrap(f"{place}.0", inner)
        # Their own accessors would borrow them, though they may be misaligned.
        if wrapper in ("ManuallyDrop", "__BindgenUnionField"):
            return self.unwrap(f"(*(&raw mut {place}).cast::<{inner}>())", inner)
        return place, type

    def follow(self, place, type, path):
        """The place that a path leads to, and its type."""
        place, type = self.unwrap(place, type)
        for step in path:
            if isinstance(step, int):
                place, type = self.unwrap(f"{place}[{step}]", type[1:].rpartition(";")[0])
                continue
            members = self.records[type]
            name = step.name if isinstance(step, f.Member) else f"__bindgen_anon_{step.ordinal}"
            name += "" if name in members else "_"
            place, type = self.unwrap(f"{place}.{name}", members[name])
        return place, type


class Rust(PointerBackend):
    whole_local = "&*local"
    output = "bindings.rs"
    flags = ("--no-prepend-enum-name",)
    least_usable = 0.75
    hard_refusals: ClassVar = {*REFUSED_BY_ALL, *EXOTIC_CALLS, "int_a8", "blob_a32", "ld_half(3)"}
    snippets: ClassVar = {
        "EXP_GONE": "{ mod mine { pub const EXP_GONE: u8 = 0; } use {ffi::*, mine::*}; EXP_GONE }",
        "PARAMS_INIT.size": "PARAMS_INIT.size",
        "call_fn(declared_by_typedef, 4)": "call_fn(Some(declared_by_typedef), 4)",
        "call_fn_star(declared_by_typedef, 4)": "call_fn_star(Some(declared_by_typedef), 4)",
        "call_alias(declared_by_typedef, 4)": "call_alias(Some(declared_by_typedef), 4)",
        "fetch(&f), f(6)": "{ let mut f = None; fetch(&mut f); f.unwrap()(6) }",
        "pick(0)(1.5, 2)": "pick(0).unwrap()(1.5, 2.0)",
        "resolver signature": has_type(
            "None as resolver",
            FUNCTION.format("*const c_char", FUNCTION.format("i32, i32", "i64")),
        ),
        "table.lookup signature": has_type(
            "std::mem::zeroed::<table>().lookup",
            FUNCTION.format("i32", FUNCTION.format("f32, f32", "f32")),
        ),
        "sum_array({1,2,3})": "sum_array([1, 2, 3].as_ptr())",
        "sum_triple({1,2,3})": "sum_triple([1, 2, 3].as_ptr())",
        "last_cell({..6})": "last_cell([[1, 2, 3], [4, 5, 6]].as_mut_ptr())",
        "last_of_rows(2, {..6})": "last_of_rows(2, [[1, 2, 3], [4, 5, 6]].as_mut_ptr())",
        "other_abi_ptr(1,2)": "{ let f: other_abi_ptr = Some(other_abi); f.unwrap()(1, 2) }",
        "wide_add(1<<70, 1<<70)>>68": "wide_add(1 << 70, 1 << 70) >> 68",
        "cf_imag(1+2i)": "cf_imag(__BindgenComplex { re: 1.0, im: 2.0 })",
        "cd_imag(1+2i)": "cd_imag(__BindgenComplex { re: 1.0, im: 2.0 })",
        "sum_type": has_type("0 as sum_type", "i64"),
        "real_type": has_type("0.0 as real_type", "f32"),
    }

    def type(self, named):
        return self.declared.item(named.name, named.keyword)

    def number(self, number):
        if number.type.kind == "bool":
            return "true" if number.value else "false"
        if number.type.kind == "pointer":
            return "std::mem::zeroed()"
        return repr(float(number.value) if number.type.kind == "float" else number.value)

    def access(self, type, path, value=None):
        """Reads a part of the record that `local` points to, or writes `value` to it."""
        if not (isinstance(path[-1], f.Member) and path[-1].is_bitfield):
            place, _ = self.declared.follow("(*local)", type, path)
            return f"{place} = {value}" if value else f"{{ {place} }}"
        place, holder = self.declared.follow("(*local)", type, path[:-1])
        name = path[-1].name
        setter = f"set_{name}" + "_" * (f"set_{name}_" in self.declared.names)
        if holder == type:
            return f"{place}.{setter}({value})" if value else f"{place}.{name}()"
        if value:
            return f"{holder}::{setter}_raw(&raw mut {place}, {value})"
        return f"{holder}::{name}_raw(&raw const {place})"

    def expression(self, item, local):
        if isinstance(item, f.Size):
            return f"size_of::<{self.type(item.type)}>()"
        if isinstance(item, f.Align):
            return f"align_of::<{self.type(item.type)}>()"
        if isinstance(item, f.Offset):
            type = self.type(item.type)
            place, _ = self.declared.follow("(*local)", type, item.path)
            return f"{{ {new_local(type)} &raw const {place} as usize - local as usize }}"
        if isinstance(item, f.Number):
            return self.number(item)
        if isinstance(item, f.Global):
            name = self.declared.item(item.name)
            if item.type:
                part = self.access(self.type(item.type), item.path)
                return f"{{ let mut whole = {name}; let local = &raw mut whole; {part} }}"
            return name + "".join(f".as_ptr().add({index}).read()" for index in item.path)
        if isinstance(item, f.Local):
            return self.access(local, item.path) if item.path else "local.read()"
        if isinstance(item, f.Errno):
            return "std::io::Error::last_os_error().raw_os_error().unwrap()"
        if isinstance(item, f.Address):
            return "local"
        if isinstance(item, f.Assign):
            value = self.expression(item.value, local)
            path = item.place.path
            return self.access(local, path, value) if path else f"*local = {value}"
        arguments = ", ".join(self.expression(each, local) for each in item.arguments)
        return f"{self.declared.item(item.function)}({arguments})"

    def statements(self, fact):
        local = fact.local and self.type(fact.local)
        if local:
            yield f"{new_local(local)} local.write_bytes({fact.fill}, 1);"
        yield from self.steps_and_result(fact, local)

    def answer(self, facts):
        self.declared = Declarations(Path(self.output).read_text())
        blocks = [f"{{ {' '.join(self.statements(fact))} }}\n" for fact in facts]
        # rustc is slow on one long function, and on thousands of short ones.
        parts = ["".join(blocks[start : start + 20]) for start in range(0, len(blocks), 20)]
        functions = "".join(f"unsafe fn part_{i}() {{ {part} }}\n" for i, part in enumerate(parts))
        calls = "".join(f"part_{i}();" for i in range(len(parts)))
        write("main.rs", f"{PRELUDE}{functions}fn main() {{ unsafe {{ {calls} }} }}")
        flags = ["-L.", "-lsubject", "-Clink-arg=-Wl,-rpath,$ORIGIN", "-Cdebug-assertions=off"]
        if self.machine.triple:
            flags += ["--target", self.machine.triple, f"-Clinker={self.machine.cc}"]
        run(*self.machine.rustc, "--edition=2021", "main.rs", *flags)
        return run(*self.machine.emulator, "./main", status=None).stdout


BACKEND = Rust
