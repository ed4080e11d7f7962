"""Builds the C extension. All else is in pyproject.toml."""

import os
import re
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from glob import glob
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Free-threaded builds of CPython refuse the Limited API.
LIMITED = not sysconfig.get_config_var("Py_GIL_DISABLED")

if sys.platform == "win32" and "mingw" not in sysconfig.get_platform():
    COMPILE, LINK = ["/std:c11", "/experimental:c11atomics"], []
else:
    COMPILE, LINK = ["-std=c11", "-O3", "-g0", "-fvisibility=hidden", "-pthread"], ["-pthread"]

# Asserts are for development. Not every build of Python passes NDEBUG on to its extensions.
MACROS: list[tuple[str, str | None]] = [("NDEBUG", None)]
if LIMITED:
    MACROS.append(("Py_LIMITED_API", "0x030B0000"))


def job_count() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, 8)


class BuildExtension(build_ext):
    def build_extension(self, extension: Extension) -> None:
        """Compiles the files side by side. Setuptools does that only for whole extensions."""
        compile_in_turn = self.compiler.compile

        def compile_side_by_side(sources: list[str], **options: Any) -> list[str]:
            # The first file goes alone, since a compiler may set itself up as it is first used.
            objects: list[str] = compile_in_turn(sources[:1], **options)
            with ThreadPoolExecutor(job_count()) as pool:
                for made in pool.map(lambda one: compile_in_turn([one], **options), sources[1:]):
                    objects += made
            return objects

        self.compiler.compile = compile_side_by_side
        super().build_extension(extension)

    def get_ext_filename(self, fullname: str) -> str:
        """A name that every Python which accepts the wheel can import.

        On Python 3.15, setuptools would choose one such as ``_core.abi3-x86_64-linux-gnu.so``.
        Earlier Pythons look only for ``_core.abi3.so``.
        """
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
