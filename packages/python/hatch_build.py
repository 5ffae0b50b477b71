"""Puts what `make install` installs into the wheel, with the libraries that the binary needs."""

from __future__ import annotations

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilderConfig

SOURCES = Path(__file__).resolve().parents[2]
# Where Debian keeps the licences of the libraries that the wheel carries.
NOTICES = {
    "cJSON": Path("/usr/share/doc/libcjson1/copyright"),
    "PCRE2": Path("/usr/share/doc/libpcre2-8-0/copyright"),
}


class BinaryHook(BuildHookInterface[WheelBuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name != "wheel":
            raise SystemExit("sdkbind has no sdist: build a wheel, or run 'make dist' for sources")
        self.scratch = Path(tempfile.mkdtemp())
        prefix = self.scratch / "prefix"
        try:
            _install(self.scratch / "build", prefix)
        except BaseException:
            shutil.rmtree(self.scratch)
            raise

        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        notices = {"sdkbind": SOURCES / "LICENSE", **NOTICES}
        build_data.update(
            tag=f"py3-none-{platform}",
            pure_python=False,
            shared_scripts={str(prefix / "bin/sdkbind"): "sdkbind"},
            shared_data={str(prefix / name): name for name in ["libexec", "share"]},
            extra_metadata={
                str(path): f"licenses/{name}" for name, path in notices.items() if path.exists()
            },
        )

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.scratch)


def _install(build: Path, prefix: Path) -> None:
    settings = [f"BUILD={build}", f"PREFIX={prefix}", "DESTDIR="]
    settings.append(f"CFLAGS={os.environ.get('CFLAGS', '-O2')}")
    if subprocess.call(["make", "-s", f"-j{os.cpu_count()}", "install", *settings], cwd=SOURCES):
        raise SystemExit(
            "sdkbind did not build. It needs a C compiler, pkg-config, and the headers of libclang,"
            " cJSON and PCRE2:\n  apt install gcc pkg-config libclang-dev libcjson-dev libpcre2-dev"
        )
    # Not lib, which `pip install --target` drops.
    into = prefix / "libexec/sdkbind"
    subprocess.check_call([build / "sdkbind", "bundle", prefix / "bin/sdkbind", "--into", into])
