"""Builds the C extension. All else is in pyproject.toml."""

import sys
import sysconfig
from glob import glob

from setuptools import Extension, setup

# Free-threaded builds of CPython refuse the Limited API.
LIMITED = not sysconfig.get_config_var("Py_GIL_DISABLED")

if sys.platform == "win32" and "mingw" not in sysconfig.get_platform():
    COMPILE, LINK = ["/std:c11", "/experimental:c11atomics"], []
else:
    COMPILE, LINK = ["-std=c11", "-O3", "-fvisibility=hidden", "-pthread"], ["-pthread"]

setup(
    ext_modules=[
        Extension(
            "penguins._core",
            sources=sorted(glob("csrc/**/*.c", recursive=True)),
            depends=sorted(glob("csrc/**/*.h", recursive=True)),
            include_dirs=["csrc"],
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if LIMITED else [],
            py_limited_api=LIMITED,
            extra_compile_args=COMPILE,
            extra_link_args=LINK,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if LIMITED else {},
)
