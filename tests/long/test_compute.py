"""Kernels on lavapipe and pocl, which need no GPU, and ONNX Runtime through its tables."""

import platform
import shutil
import sys

import pytest

from support.tools import ROOT, run, run_rust, sdkbind

SQUARES = "[0, 1, 4, 9, 16, 25, 36, 49]\n"
DRIVERS = {
    "VK_ICD_FILENAMES": f"/usr/share/vulkan/icd.d/lvp_icd.{platform.machine()}.json",
    "OCL_ICD_VENDORS": "/etc/OpenCL/vendors/pocl.icd",
    "POCL_CACHE_DIR": "pocl",
}
ONNX = ["--sdk", ROOT / "examples/profile/onnxruntime.json", "--root", ROOT / ".deps/onnxruntime"]


@pytest.fixture(params=["vulkan", "opencl"])
def sdk(request):
    shutil.copytree(ROOT / "examples" / request.param, ".", dirs_exist_ok=True)
    if request.param == "vulkan":
        run("glslangValidator", "-V", "square.comp", "-o", "square.spv")
    return request.param


@pytest.mark.parametrize("options", [[], ["--dynamic"]], ids=["linked", "loaded"])
def test_a_kernel_runs_from_rust(sdk, options):
    flags = sdkbind("--sdk", sdk, *options, "-o", f"{sdk}.rs", "--link", "ldflags").stdout
    run("rustc", "--edition=2021", "-Dwarnings", "square.rs", *flags.split())
    assert run("./square", env=DRIVERS).stdout == SQUARES


def test_a_kernel_runs_from_python(sdk):
    sdkbind("--sdk", sdk, "-o", f"{sdk}.py")
    assert run(sys.executable, "square.py", env=DRIVERS).stdout == SQUARES


def test_an_idiomatic_opencl_command_makes_an_event_only_if_asked():
    sdkbind("--sdk", "opencl", "--idiomatic", "-o", "cl.py")
    code = """if True:
        import cl, ctypes, sys
        devices = cl.clGetDeviceIDs(cl.clGetPlatformIDs()[0], cl.CL_DEVICE_TYPE_DEFAULT)
        context = cl.clCreateContext(None, devices, None, None)
        queue = cl.clCreateCommandQueueWithProperties(context, devices[0], None)
        buffer, back, event = cl.clCreateBuffer(context, 0, 4, None), bytearray(4), cl.cl_event()
        print(cl.clEnqueueWriteBuffer(queue, buffer, cl.CL_TRUE, 0, 4, b"data", [], None))
        cl.clEnqueueReadBuffer(queue, buffer, cl.CL_FALSE, 0, 4, back, [], ctypes.byref(event))
        cl.clWaitForEvents([event])
        print(back.decode(), int.from_bytes(cl.clGetEventInfo(event, cl.CL_EVENT_COMMAND_TYPE), sys.byteorder) == cl.CL_COMMAND_READ_BUFFER)
    """
    assert run(sys.executable, "-c", code, env=DRIVERS).stdout == "None\ndata True\n"


def test_an_opencl_platform_gives_its_extensions():
    sdkbind("--sdk", "opencl", "-o", "cl.py")
    code = """if True:
        import cl, ctypes
        platform, count = cl.cl_platform_id(), cl.cl_uint()
        cl.check(cl.clGetPlatformIDs(1, ctypes.byref(platform), None))
        table = cl.ClExtensionTable.load(platform)
        cl.check(table.clIcdGetPlatformIDsKHR(0, None, count))
        print(count.value, table.has("clMemFreeINTEL"), cl.opencl_status_name(table.clMemFreeINTEL(None, None)))
    """
    assert run(sys.executable, "-c", code, env=DRIVERS).stdout == "1 False CL_INVALID_OPERATION\n"


def test_onnx_runtime_from_python():
    sdkbind("verify", *ONNX)
    sdkbind(*ONNX, "-o", "ort.py")
    code = """if True:
        import ort, ctypes
        api = ort.OrtApiTable.load(ort.OrtApiBaseTable.load())
        env, session = ctypes.POINTER(ort.OrtEnv)(), ctypes.POINTER(ort.OrtSession)()
        ort.check(api.CreateEnv(ort.ORT_LOGGING_LEVEL_FATAL, logid="test", out=ctypes.byref(env)))
        try:
            ort.check(api.CreateSession(env, "absent.onnx", None, ctypes.byref(session)))
        except ort.StatusError as error:
            print(api.GetErrorCode(error.status) == ort.ORT_NO_SUCHFILE, "absent.onnx" in str(error))
            api.ReleaseStatus(error.status)
    """
    env = {"ONNXRUNTIME_ROOT": ONNX[-1]}
    assert run(sys.executable, "-c", code, env=env).stdout == "True True\n"


def test_onnx_runtime_from_rust():
    flags = sdkbind(*ONNX, "-o", "bindings.rs", "--link", "ldflags").stdout.split()
    body = """
        let api = OrtApiTable::load(&OrtApiBaseTable::load().unwrap()).unwrap();
        let status = api.CreateStatus(ORT_FAIL, c"our own".as_ptr());
        print!("{:?}", std::ffi::CStr::from_ptr(api.GetErrorMessage(status)));
    """
    assert run_rust(body, flags=[f"-Clink-arg={flag}" for flag in flags]) == '"our own"'
