"""The Dawn and MUSA scripts of examples/, on stand-in SDKs. tests/long has PyTorch's."""

import shutil
from pathlib import Path

import pytest

from support.tools import shared_library, write
from support.wheels import build_wheel, bundled_names, evaluate, install_in_new_virtualenv

WEBGPU = """
typedef struct WGPUInstanceImpl *WGPUInstance;
WGPUInstance wgpuCreateInstance(const void *descriptor);
void wgpuInstanceRelease(WGPUInstance instance);
"""

MUSA_RUNTIME = """
typedef enum { musaSuccess } musaError_t;
musaError_t musaRuntimeGetVersion(int *version);
const char *musaGetErrorString(musaError_t status);
"""


def install_library(folder, soname, source, *flags):
    shared_library(f"{folder}/{soname}", source, f"-Wl,-soname,{soname}", *flags)
    Path(folder, soname.rpartition(".")[0]).symlink_to(soname)


def test_a_dawn_wheel_works_in_a_new_virtualenv_after_dawn_is_deleted():
    write("my dawn/include/webgpu/webgpu.h", WEBGPU)
    source = "void *wgpuCreateInstance() { return malloc(1); } void wgpuInstanceRelease() {}"
    install_library("my dawn/lib64", "libwebgpu_dawn.so.0", "#include <stdlib.h>\n" + source)
    wheel = build_wheel("dawn", {"DAWN_PREFIX": Path("my dawn").absolute()})
    shutil.rmtree("my dawn")

    site, python = install_in_new_virtualenv(wheel)
    result = evaluate(python, "webgpu_probe", "webgpu_probe.can_create_instance()", "libwebgpu")
    assert result == ("True", set(site.glob("webgpu_probe/libs/libwebgpu_dawn-*.so.0")))
    assert len(result[1]) == 1


@pytest.mark.parametrize(("version", "mudnn"), [(40300, "mudnn"), (50100, "mudnncxx")])
def test_a_musa_wheel_carries_its_versions_mudnn_and_no_driver(version, mudnn):
    write("musa/include/musa.h", f"#define MUSA_VERSION {version}\n")
    write("musa/include/musa_runtime_api.h", MUSA_RUNTIME)
    for folder, name in [("include", "mudnn"), ("include/mudnncxx", "mudnncxx")]:
        write(f"musa/{folder}/mudnn.h")
        install_library("musa/lib", f"lib{name}.so.3", "int mudnn;")
    install_library("musa/lib", "libmusa.so.1", f"int muVersion(void) {{ return {version}; }}")
    runtime = f"libmusart.so.{version // 10000}"
    source = """int muVersion(void); void musaGetErrorString() {}
        int musaRuntimeGetVersion(int *version) { *version = muVersion(); return 0; }"""
    install_library("musa/lib", runtime, source, "-Lmusa/lib", "-lmusa")

    # The example calls nothing in muDNN, so the linker might leave it out.
    env = {"MUSA_HOME": Path("musa").absolute(), "LDFLAGS": "-Wl,--no-as-needed"}
    wheel = build_wheel("musa", env)
    assert bundled_names(wheel) == [f"lib{mudnn}.so.3", runtime]

    driver = write("system/libmusa.so.1", Path("musa/lib/libmusa.so.1").read_bytes())
    shutil.rmtree("musa")
    site, python = install_in_new_virtualenv(wheel)
    env = {"LD_LIBRARY_PATH": driver.parent}
    result = evaluate(python, "musa_probe", "musa_probe.runtime_version()", "libmusa", env)
    assert result == (str(version), {site / "musa_probe/libs" / runtime, driver.absolute()})
