"""Has CMake build the engine for the Python package. The rest of the package is described in pyproject.toml.

With $CAROM_BUILD, the engine comes from that build folder, which is configured already.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import PlatformError

ROOT = Path(__file__).parent.resolve()
ADVICE = """Building carom needs GCC or Clang, make, CMake, pkg-config, jansson and libcsv. On Debian or Ubuntu:
    sudo apt install gcc libc6-dev make cmake pkgconf libjansson-dev libcsv-dev"""


def cmake(*arguments: str | Path) -> None:
    if not shutil.which("cmake"):
        raise PlatformError(f"CMake is missing. {ADVICE}")
    if subprocess.run(["cmake", *arguments], check=False).returncode != 0:
        raise PlatformError(f"CMake failed, for the reason above. {ADVICE}")


class BuildEngine(build_ext):  # type: ignore[misc]
    def get_ext_filename(self, name: str) -> str:
        return os.path.join(*name.split(".")) + ".so"

    def run(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(os.environ.get("CAROM_BUILD") or scratch)
            if folder == Path(scratch):
                options = ["-DCAROM_BUILD_APPS=OFF", "-DCAROM_BUILD_PYTHON=ON", f"-DCAROM_PYTHON={sys.executable}"]
                options += shlex.split(os.environ.get("CMAKE_ARGS", ""))
                cmake("-S", ROOT, "-B", folder, *options)
            cmake("--build", folder, "--target", "carom_python", "--parallel", str(os.cpu_count() or 1))
            target = Path(self.get_ext_fullpath(self.extensions[0].name))
            target.parent.mkdir(parents=True, exist_ok=True)
            for name in (target.name, "_declarations.py"):
                shutil.copy(folder / "python/carom" / name, target.parent)
            shutil.rmtree(target.parent / "bundled", ignore_errors=True)
            shutil.copytree(folder / "python/carom/bundled", target.parent / "bundled")


def commands() -> dict[str, type]:
    try:
        from setuptools.command.bdist_wheel import bdist_wheel
    except ImportError:  # before setuptools 70.1
        try:
            from wheel.bdist_wheel import bdist_wheel
        except ImportError:  # pip is yet to ask what the build needs
            return {"build_ext": BuildEngine}

    class WheelForAnyPython(bdist_wheel):  # type: ignore[misc]
        """The library is called through ctypes, so it belongs to a platform but to no version of Python."""

        def get_tag(self) -> tuple[str, str, str]:
            return "py3", "none", super().get_tag()[2]

    return {"build_ext": BuildEngine, "bdist_wheel": WheelForAnyPython}


setup(
    version=re.findall(r'#define CAROM_VERSION "(.*)"', (ROOT / "include/carom/types.h").read_text())[0],
    license="MIT AND LGPL-2.1-or-later",  # the latter for the bundled libcsv
    ext_modules=[Extension("carom.libcarom-python", sources=[])],
    cmdclass=commands(),
    options={"build": {"build_base": "build-python"}},  # build/ is CMake's
)
