"""A WebGPU extension whose wheel carries Dawn, from DAWN_PREFIX or a customary folder.

Install sdkbind and setuptools, then run: pip wheel --no-build-isolation .
"""

import sdkbind
from setuptools import Extension, setup

dawn = sdkbind.find("dawn")
setup(
    name="webgpu-probe",
    version="0.1.0",
    packages=["webgpu_probe"],
    ext_modules=[Extension("webgpu_probe._native", ["native.c"], **dawn.extension_kwargs())],
    cmdclass={"build_ext": sdkbind.build_ext(dawn)},
)
