"""muDNN has only a C++ API. The stand-in has the shape that programs which call it rely on."""

import sys

from support.sdk_trees import musa_toolkit
from support.tools import run, sdkbind, write

BASE = """
#pragma once
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <vector>
typedef struct MUstream_st *musaStream_t;
namespace musa { namespace dnn {
enum class Status { SUCCESS, INVALID_PARAMETER };
using MemoryHandler = std::unique_ptr<void, std::function<void(void *)>>;
using MemoryMaintainer = std::function<MemoryHandler(size_t)>;
class ImplBase {
protected:
    ImplBase() = default;
    std::shared_ptr<void> impl_;
};
class Handle final : public ImplBase {
public:
    Handle();
    explicit Handle(int device);
    Handle(const Handle &) = delete;
    Status SetStream(musaStream_t stream);
    int GetDeviceId() const;
};
class TensorBase : public ImplBase {
public:
    enum class Type { INT8, FLOAT };
    Status SetAddr(const void *address);
    Status SetType(Type type);
    Status SetNdInfo(std::initializer_list<int64_t> dims);
    Status SetNdInfo(int ndims, const int64_t *dims);
    Status GetNdInfo(std::vector<int64_t> &dims) const;
};
class Tensor final : public TensorBase { public: Tensor(); };
} }
"""
HEADER = """
#include "mudnn_base.h"
namespace musa { namespace dnn {
class Reduce final : public ImplBase {
public:
    enum class Mode { MAX, ADD };
    Status SetMode(Mode mode);
    Status Run(Handle &h, Tensor &out, const Tensor &in,
               const MemoryMaintainer &maintainer = nullptr) const;
};
} }
"""
LIBRARY = """
#include "mudnn.h"
namespace musa { namespace dnn {
struct Data { float *address; std::vector<int64_t> dims; };
struct Peek : TensorBase {
    static Data &of(const TensorBase &t) { return *(Data *)(t.*&Peek::impl_).get(); }
};
Handle::Handle() : Handle(0) {}
Handle::Handle(int device) { impl_ = std::make_shared<int>(device); }
int Handle::GetDeviceId() const { return *(int *)impl_.get(); }
Status Handle::SetStream(musaStream_t) { return Status::SUCCESS; }
Tensor::Tensor() { impl_ = std::make_shared<Data>(); }
Status TensorBase::SetAddr(const void *at) { Peek::of(*this).address = (float *)at; return {}; }
Status TensorBase::SetType(Type t) { return Status(t != Type::FLOAT); }
Status TensorBase::SetNdInfo(std::initializer_list<int64_t> d) { Peek::of(*this).dims = d; return {}; }
Status TensorBase::SetNdInfo(int n, const int64_t *d) { Peek::of(*this).dims.assign(d, d + n); return {}; }
Status TensorBase::GetNdInfo(std::vector<int64_t> &d) const { d = Peek::of(*this).dims; return {}; }
Status Reduce::SetMode(Mode) { return {}; }
Status Reduce::Run(Handle &, Tensor &out, const Tensor &in, const MemoryMaintainer &allocate) const {
    if (!allocate) return Status::INVALID_PARAMETER;
    MemoryHandler scratch = allocate(sizeof(float));
    float &sum = *(float *)scratch.get() = 0;
    for (int64_t i = 0; i < Peek::of(in).dims[0] * Peek::of(in).dims[1]; i++)
        sum += Peek::of(in).address[i];
    *Peek::of(out).address = sum;
    return {};
}
} }
"""
PROGRAM = """
import ctypes
import api
dnn = api.musa.dnn
values, total, scratch, freed = (ctypes.c_float * 6)(1, 2, 3, 4, 5, 6), ctypes.c_float(), ctypes.c_float(), []
free = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(freed.append)
handle, source, out, reduce = dnn.Handle(3), dnn.Tensor(), dnn.Tensor(), dnn.Reduce()
source.SetAddr(values), source.SetNdInfo([2, 3]), out.SetAddr(ctypes.byref(total))
assert source.SetType(dnn.TensorBase.Type.FLOAT) == dnn.Status.SUCCESS
assert reduce.Run(handle, out, source) == dnn.Status.INVALID_PARAMETER
status = reduce.Run(handle, out, source, lambda size: (ctypes.addressof(scratch), free))
print(status.name, total.value, handle.GetDeviceId(), freed == [ctypes.addressof(scratch)])
"""


def test_a_reduction_with_the_callers_allocator():
    musa_toolkit("musa", 40300)
    write("musa/include/mudnn_base.h", BASE)
    write("musa/include/mudnn.h", HEADER)
    compile_library = ["g++", "-shared", "-fPIC", "-Imusa/include"]
    run(*compile_library, write("mudnn.cpp", LIBRARY), "-o", "musa/lib/libmudnn.so")
    sdk = ["--sdk=musa", "--root=musa", "--libs=mudnn"]
    assert sdkbind(*sdk, "--shim=dnn.cpp", "-o", "api.py", "-o", "api.rs").stderr == ""
    run(*compile_library, "dnn.cpp", "-Lmusa/lib", "-lmudnn", "-o", "libdnn.so")
    result = run(sys.executable, write("main.py", PROGRAM), env={"LD_LIBRARY_PATH": "musa/lib"})
    assert result.stdout == "SUCCESS 21.0 3 True\n"
