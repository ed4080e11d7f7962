"""Builds the C extension. All else is in pyproject.toml."""

import re
import sys
import sysconfig
from glob import glob

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Free-threaded builds of CPython refuse the Limited API.
LIMITED = not sysconfig.get_config_var("Py_GIL_DISABLED")

if sys.platform == "win32" and "mingw" not in sysconfig.get_platform():
    COMPILE, LINK = ["/std:c11", "/experimental:c11atomics"], []
else:
    COMPILE, LINK = ["-std=c11", "-O3", "-fvisibility=hidden", "-pthread"], ["-pthread"]

# Asserts are for development. Not every build of Python passes NDEBUG on to its extensions.
MACROS: list[tuple[str, str | None]] = [("NDEBUG", None)]
if LIMITED:
    MACROS.append(("Py_LIMITED_API", "0x030B0000"))


class BuildExtension(build_ext):
    """Gives the binary a name that every Python which accepts the wheel can import.

    On Python 3.15, setuptools would choose one such as ``_core.abi3-x86_64-linux-gnu.so``.
    Earlier Pythons look only for ``_core.abi3.so``.
    """

    def get_ext_filename(self, fullname: str) -> str:
        name = super().get_ext_filename(fullname)  # type: ignore[no-untyped-call]
        return re.sub(r"\.abi3-[\w-]+", ".abi3", name)


setup(
    cmdclass={"build_ext": BuildExtension},
    ext_modules=[
        Extension(
            "penguins._core",
            sources=sorted(glob("csrc/**/*.c", recursive=True)),
            depends=sorted(glob("csrc/**/*.h", recursive=True)),
            include_dirs=["csrc"],
            define_macros=MACROS,
            py_limited_api=LIMITED,
            extra_compile_args=COMPILE,
            extra_link_args=LINK,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if LIMITED else {},
)
