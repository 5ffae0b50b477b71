"""A MUSA extension whose wheel carries the libraries that it needs, from MUSA_HOME or MUSA_PATH.

"mudnn" means libmudnncxx from MUSA 5.1, and `portable` removes -march=native.
Install sdkbind and setuptools, then run: pip wheel --no-build-isolation .
"""

import sdkbind
from setuptools import Extension, setup

musa = sdkbind.find("musa", ["runtime", "mudnn"])
setup(
    name="musa-probe",
    version="0.1.0",
    packages=["musa_probe"],
    ext_modules=[Extension("musa_probe._native", ["native.c"], **musa.extension_kwargs())],
    cmdclass={"build_ext": sdkbind.build_ext(musa, portable=True)},
)
