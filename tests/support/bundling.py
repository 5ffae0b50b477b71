"""Builds real ELF, Mach-O and PE binaries for the bundle tests, and reads them with other tools."""

import hashlib
import json
import os
import re
import struct
from pathlib import Path

from support.tools import run, sdkbind, shared_library, write


def bundle(*arguments, **options):
    return sdkbind("bundle", *arguments, **options)


def manifest(*arguments, **options):
    return json.loads(bundle(*arguments, "--manifest", "-", **options).stdout)


def snapshot(folder="."):
    """Everything about the files below a folder that a write would change."""
    state = {}
    for path in Path(folder).rglob("*"):
        status = path.lstat()
        if path.is_dir() and not path.is_symlink():
            state[path] = "folder"
        else:
            contents = os.readlink(path) if path.is_symlink() else path.read_bytes()
            state[path] = (status.st_ino, status.st_mtime_ns, status.st_mode, contents)
    return state


def refused(*arguments, status=1, **options):
    """Checks that a run fails and changes nothing, and returns its messages."""
    before = snapshot()
    result = bundle(*arguments, status=status, **options)
    assert snapshot() == before
    return result.stderr


def changes_nothing(*arguments, **options):
    before = snapshot()
    result = bundle(*arguments, **options)
    assert snapshot() == before
    return result


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def plain(name):
    """A file's name or path without the mark that makes it unique."""
    return re.sub(r"-[0-9a-f]{12}(?=\.so)", "", str(name))


def loaded_plainly(program):
    total, paths = loaded(program)
    return total, set(map(plain, paths))


def stem(path):
    """The function that a test library defines: `a` for liba.so.1 or a.dll."""
    return re.sub(r"\W", "_", Path(path).name.split(".")[0].removeprefix("lib")).lower()


def adding_source(function, value, needs):
    """C for a function that returns `value` plus what the needed libraries' functions return."""
    declarations = "".join(f"int {stem(need)}(void);" for need in needs)
    calls = "".join(f" + {stem(need)}()" for need in needs)
    return f"{declarations} int {function}(void) {{ return {value}{calls}; }}"


# ELF


def link_flags(needs, rpaths):
    flags = [str(need) for need in needs]
    flags += [f"-Wl,-rpath-link,{Path(need).parent}" for need in needs]
    for rpath in rpaths:
        flags += [
            "-Xlinker",
            "-rpath",
            "-Xlinker",
            rpath if rpath[0] == "$" else Path(rpath).absolute(),
        ]
    return ["-xnone", *flags, "-Wl,--allow-shlib-undefined"]


def elf_library(path, *needs, value=1, rpaths=(), soname=True, flags=(), source=""):
    if soname:
        flags = [*flags, f"-Wl,-soname,{Path(path).name if soname is True else soname}"]
    source += adding_source(stem(path), value, needs)
    return shared_library(path, source, *link_flags(needs, rpaths), *flags)


def elf_program(path, *needs, rpaths=(), flags=()):
    """A program that prints the sum of its libraries' values, then its memory map."""
    source = (
        adding_source("sum", 0, needs)
        + r"""
        #include <stdio.h>
        int main(void) {
            printf("%d\n", sum());
            FILE *maps = fopen("/proc/self/maps", "r");
            for (int c; (c = getc(maps)) != EOF;) putchar(c);
        }""".replace("\n        #", "\n#")
    )
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    run("gcc", "-xc", "-", "-o", path, *link_flags(needs, rpaths), *flags, input=source)
    return Path(path)


def loaded(program, **options):
    """Runs an elf_program, and returns its sum and the test's libraries that it really mapped."""
    total, maps = run(Path(program).absolute(), **options).stdout.split("\n", 1)
    paths = {Path(path) for path in re.findall(r" (/.*\.so[.\d]*)$", maps, re.MULTILINE)}
    here = Path.cwd()
    return int(total), {str(path.relative_to(here)) for path in paths if here in path.parents}


def dynamic(path, tag):
    return re.findall(rf"\({tag}\).*?\[(.*)\]", run("readelf", "-d", path).stdout)


# Mach-O


def compile_for(target, source, path):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    return run("clang", "-target", target, "-c", "-xc", "-", "-o", path, input=source)


def dylib(path, *needs, arch="arm64", name=None, rpaths=(), link="", flags=None, value=1):
    """`link` is the linker's option before each need, such as -weak_library."""
    compile_for(f"{arch}-apple-macos11", adding_source(stem(path), value, needs), "unit.o")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    run(
        *f"ld64.lld-19 -arch {arch} -platform_version macos 11.0 11.0 -dylib -fixup_chains".split(),
        *(["-headerpad_max_install_names"] if flags is None else flags),
        *["-install_name", name or Path(path).absolute(), "unit.o", "-o", path],
        *[word for need in needs for word in [*link.split(), need]],
        *[word for rpath in rpaths for word in ["-rpath", rpath]],
    )
    return Path(path)


def fat(path, *slices):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    run("llvm-lipo-19", "-create", *slices, "-output", path)
    return Path(path)


def thin(path, arch):
    run("llvm-lipo-19", path, "-thin", arch, "-output", f"thin-{arch}")
    return Path(f"thin-{arch}")


def commands(path, kind):
    """The names in one kind of load command of a thin file, in order."""
    listing = run("llvm-otool-19", "-l", path).stdout
    return re.findall(rf"cmd LC_{kind}\n.*\n +(?:name|path) (.*) \(offset", listing)


def signed_name(path):
    """Checks every page of a thin file against its signature, and returns the name in that."""
    listing = run("llvm-otool-19", "-l", path).stdout
    start = int(re.search(r"LC_CODE_SIGNATURE\n.*\n +dataoff (\d+)", listing)[1])
    data = Path(path).read_bytes()
    magic, _, _, _, offset = struct.unpack_from(">5I", data, start)
    assert magic == 0xFADE0CC0
    directory = data[start + offset :]
    hashes, name, _, pages, limit, size, _, _, page_bits = struct.unpack_from(
        ">5I4B", directory, 16
    )
    assert limit == start
    assert pages == -(-limit >> page_bits)
    for page in range(pages):
        contents = data[page << page_bits : min((page + 1) << page_bits, limit)]
        assert directory[hashes + page * size :][:size] == hashlib.sha256(contents).digest()
    return directory[name:].split(b"\0")[0].decode()


# PE


def dll(path, *needs, arch="x86_64", value=1, delayed=()):
    """Links a DLL or an .exe. A need may be a mere name, for a DLL that is not here."""
    source = adding_source(stem(path), value, needs) + " void __delayLoadHelper2(void) {}"
    compile_for(f"{arch}-pc-windows-msvc", source, "unit.obj")
    machine = {"x86_64": "x64", "i686": "x86", "aarch64": "arm64"}[arch]
    for need in needs:
        write("need.def", f"LIBRARY {Path(need).name}\nEXPORTS {stem(need)}\n")
        run("lld-link-19", "/def:need.def", f"/machine:{machine}", f"/out:{stem(need)}.lib")
    kind = ["/dll", "/noentry", "/noimplib", f"/export:{stem(path)}"]
    if str(path).endswith(".exe"):
        kind = ["/subsystem:console", f"/entry:{stem(path)}"]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    run(
        *["lld-link-19", *kind, "unit.obj", f"/out:{path}"],
        *[f"{stem(need)}.lib" for need in needs],
        *[f"/delayload:{name}" for name in delayed],
    )
    return Path(path)


def imports(path):
    return re.findall(r"^  Name: (.*)", run("llvm-readobj-19", "--coff-imports", path).stdout, re.M)
