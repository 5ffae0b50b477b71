"""The built-in profiles' roles, against cuda.bindings and Vulkan's registry.

`make roles` runs these. With -s they print each profile's share of functions that are covered.
"""

import re
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

from support.python_engines import import_file
from support.tools import ROOT, check_rust, sdkbind

DEPS = ROOT / ".deps"
CUDA = ["--sdk", "cuda", "--root", DEPS / "cuda-all", "--libs"]
HIP = ["--sdk", "hip", "--root", DEPS / "rocm/usr", "--libs"]
PROFILES = {
    **{each: [*CUDA, each] for each in ("driver", "runtime", "nvrtc", "nvjitlink", "nvml")},
    "hip": [*HIP, "runtime"],
    "hiprtc": [*HIP, "hiprtc"],
    "opencl": ["--sdk", "opencl"],
    "vulkan": ["--sdk", "vulkan"],
}
RESULTS = "out", "inout", "text", "results"

# Functions whose inputs or outputs differ from cuda.bindings' in a way that the rules below, for
# counts and sizes, do not account for.
DELIBERATE = {
    "the result's type depends on another argument, so it stays a pointer": [
        r"\w+(MemPool|Pointer|MemRange|GraphMem|Coredump[GS]et)(Get)?Attribute(s|Global)?",
        r"\w+(ExportToShareableHandle|GetHandleForAddressRange)",
    ],
    "C declares the result as a void *": ["cudaGraphMemFreeNodeGetParams"],
    "it says why the call failed, and nothing is returned from a failure": [
        r"\w+(GraphExecUpdate|MemBatchDecompressAsync)"
    ],
    "it may be null, which selects another behaviour": [r"\w+LogsDumpTo(File|Memory)"],
    "what C changes is returned, where cuda.bindings changes the argument": [
        r"\w+(GraphAdd(MemAlloc)?Node|TensorMapReplaceAddress|DestroyProgram)"
    ],
    "cuda.bindings also makes this buffer itself": ["nvrtcGetSupportedArchs"],
}
# cuda.bindings avoids the names of Python's built-ins.
RENAMED = {"typename": "type", "pformat": "format", "numbytes": "bytes", "length": "len"}


def idioms(arguments):
    """Each idiomatic function's parts, by its parameters' names."""
    sdkbind(*arguments, "--idiomatic", "-o", "api.py")
    api = import_file(Path("api.py").absolute())
    found = {name: getattr(api, name).__self__ for name in api._IDIOMS}
    return {name: idiom for name, idiom in found.items() if not name.startswith("__")}


def parts_of(idiom):
    return {part.parameter.what.split("'")[1]: part for part in idiom.parts}


def plain(name):
    return RENAMED.get(name, name.rstrip("_"))


def peer_functions(module):
    """Its inputs' names, and how many outputs it has beside the status."""
    source = (DEPS / f"python-peers/cuda/bindings/{module}.pyx").read_text()
    for name, params, body in re.findall(
        r"^def (\w+)\((.*)\):\n((?:(?:    .*)?\n)*)", source, re.M
    ):
        params = re.sub(r"\[.*\]", lambda found: re.sub(r"\[[^=]*?\](?=,|$)", "", found[0]), params)
        names = [
            re.split("[:=]", each)[0].replace(" not None", "").split()[-1]
            for each in params.split(",")
            if each
        ]
        failure = re.search(r"return \(.*?((?:, None)+)\)", body)
        yield name, [*map(plain, names)], failure[1].count("None") if failure else 0


@pytest.mark.parametrize("library", ["driver", "runtime", "nvrtc"])
def test_inputs_and_outputs_are_those_of_cuda_bindings(library):
    ours, compared, different = idioms(PROFILES[library]), 0, {}
    for name, inputs, outputs in peer_functions(library):
        if name not in ours:
            continue
        compared += 1
        parts = {plain(key): part for key, part in parts_of(ours[name]).items()}
        uses = [part.use for part in parts.values()]
        # We supply counts and sizes, and make the buffers that cuda.bindings has the caller make.
        supplied = "count", "room", "length", "null", "results"
        inputs = [each for each in inputs if each not in parts or parts[each].use not in supplied]
        outputs += bool(ours[name].size_function) - uses.count("length")
        mine = [*map(plain, ours[name].names)], sum(map(RESULTS.__contains__, uses))
        if mine != (inputs, outputs):
            different[name] = mine, (inputs, outputs)
    assert compared >= 0.5 * len([each for each in ours if not re.search(r"_v\d$", each)])
    excuses = [each for patterns in DELIBERATE.values() for each in patterns]
    unexplained = [
        f"{name}: {both}"
        for name, both in different.items()
        if not any(re.fullmatch(each, name) for each in excuses)
    ]
    print(f"{library}: {compared} compared, {len(different)} differ")
    assert not unexplained, "\n".join(unexplained)


def needs_pointer_for_result(idiom, rust_signature):
    """It errs towards yes: a pointer with no role counts if C may write through it, unless it is a
    handle, or a `void *` in a function that is not named as a getter."""
    is_getter = re.search("Get|Export|Query", idiom.name)
    for name, part in parts_of(idiom).items():
        check = part.parameter
        target = getattr(check, "target", False)
        if (
            part.use != "value"
            or target is False
            or check.is_const
            or hasattr(target, "_is_opaque_")
            or re.search(rf"\b{name}: (::std::option::Option<)?&", rust_signature)
        ):
            continue
        if target or (is_getter and re.search("(?i)value|data|handle|out", name)):
            return True
    return False


@pytest.mark.parametrize("profile", PROFILES)
def test_few_functions_need_a_pointer_for_a_result(profile):
    found = idioms(PROFILES[profile])
    model = sdkbind(*PROFILES[profile], "--idiomatic", "--lang", "rust").stdout
    # A reference is no raw pointer, and only Rust's signatures tell the two apart.
    signatures = dict(re.findall(r"pub unsafe fn (\w+)\(\n(.*?)^ *\)", model, re.S | re.M))
    rest = [
        name
        for name, idiom in found.items()
        if needs_pointer_for_result(idiom, signatures.get(name, "")) and "*mut" in signatures[name]
    ]
    share = 1 - len(rest) / len(found)
    print(f"{profile}: {share:.1%} of {len(found)}; the rest: {' '.join(rest)}")
    assert share >= 0.95
    Path("bindings.rs").write_text(model)
    check_rust()


def test_vulkan_agrees_with_its_registry():
    ours = idioms(PROFILES["vulkan"])
    wrong = []
    for command in ET.parse("/usr/share/vulkan/registry/vk.xml").iterfind(
        "commands/command[proto]"
    ):
        name = command.findtext("proto/name")
        if name not in ours:
            continue
        idiom, params = ours[name], command.findall("param")
        successes = set(command.get("successcodes", "").split(",")) - {"", "VK_INCOMPLETE"}
        if min(len(successes), 2) != min(len(idiom.status.successes) if idiom.status else 0, 2):
            wrong.append(f"{name}: its successes are {successes}")
        for param, part in zip(params, idiom.parts):
            length = param.get("len", "").replace("null-terminated", "")
            count = "" if part.count is None else params[part.count].findtext("name")
            if count != length and "->" not in length:
                wrong.append(f"{name}: {param.findtext('name')} is counted by {length!r}")
    assert not wrong, "\n".join(wrong)
