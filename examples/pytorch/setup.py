"""A PyTorch extension that links the very cuRAND that PyTorch loads, and carries no copy of it.

Install sdkbind and PyTorch, then run: pip wheel --no-build-isolation --no-deps .
"""

import sdkbind
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension

cuda = sdkbind.find("cuda", ["runtime", "curand"], match_torch=True)
setup(
    name="torch-draw",
    version="0.1.0",
    packages=["torch_draw"],
    install_requires=["torch"],
    ext_modules=[CppExtension("torch_draw._native", ["native.cpp"], **cuda.extension_kwargs())],
    cmdclass={"build_ext": sdkbind.build_ext(cuda, BuildExtension)},
)
