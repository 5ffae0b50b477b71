"""The Vulkan and OpenCL profiles, against Debian's headers and loaders. No driver is needed."""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.tools import run, sdkbind, write

REGISTRY = "/usr/share/vulkan/registry/vk.xml"


def python(code):
    return run(sys.executable, "-c", code).stdout


@pytest.mark.parametrize(("sdk", "library"), [("vulkan", "vulkan"), ("opencl", "OpenCL")])
def test_the_plain_functions_are_those_that_the_library_exports(sdk, library):
    sdkbind("verify", "--sdk", sdk, "--strict")
    assert "warning" not in sdkbind("--sdk", sdk, "-o", "api.rs", "-o", "api.h").stderr
    text = Path("api.rs").read_text()
    plain = set(re.findall(r"pub fn ((?:vk|cl)[A-Z]\w+)", text))
    members = set(re.findall(r"pub unsafe fn (\w+)\(&self", text))
    file = run("gcc", f"-print-file-name=lib{library}.so").stdout.strip()
    exports = set(re.findall(r" T (\w+)", run("nm", "-D", file).stdout))
    assert plain == exports & (plain | members)
    assert len(members - plain) > 50
    run("gcc", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", write("a.c", '#include "api.h"'))


def test_vulkan_agrees_with_its_registry():
    sdkbind("--sdk", "vulkan", "-o", "vk.py")
    registry = ElementTree.parse(REGISTRY)
    types = {
        struct.get("name"): member.get("values")
        for struct in registry.iter("type")
        for member in struct.findall("member[@values]")
    }
    header = Path("/usr/include/vulkan/vulkan_core.h").read_text()
    results = re.findall(r"= (-?\d+),", header.split("typedef enum VkResult")[1].split("}")[0])
    code = f"""if True:
        import vk
        types = {{name: kind for name, kind in {types}.items() if hasattr(vk, name)}}
        assert len(types) > 600
        print([name for name, kind in types.items() if getattr(vk, name)().sType != getattr(vk, kind)])
        print([each for each in map(int, {results}) if vk.vulkan_is_success(each) != (each >= 0)])
        vk.check(vk.VK_INCOMPLETE)
    """
    assert len(results) > 40
    assert python(code) == "[]\n[]\n"


def test_opencl_names_each_of_its_errors():
    header = Path("/usr/include/CL/cl.h").read_text()
    errors = header.split("/* Error Codes */")[1].split("/* cl_bool */")[0]
    names = dict(re.findall(r"#define (\w+) +(-?\d+)", errors))
    sdkbind("--sdk", "opencl", "-o", "cl.py")
    code = f"import cl; print(*(cl.opencl_status_name(int(each)) for each in {[*names.values()]}))"
    assert python(code).split() == list(names)
    code = "import cl; cl.check(cl.clRetainContext(None))"
    assert "CL_INVALID_CONTEXT (-34)" in run(sys.executable, "-c", code, status=1).stderr
