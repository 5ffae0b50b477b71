"""`sdkbind bundle` beside `auditwheel repair`, on one extension and the same libraries.

sdkbind works on a folder: it copies the libraries and sets rpaths. auditwheel works on a wheel: it
also unpacks it, checks symbol versions against the manylinux policies, hashes and renames each
library, and packs the wheel again, here with no compression. It does not know NVRTC's builtins, so
it copies one library less.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sysconfig
import zipfile
from contextlib import suppress
from pathlib import Path

from bench.measure import DEPS, SDKBIND, Command, compare, print_table

LIBRARIES = {
    "CUDA runtime": DEPS / "cuda/nvidia/cu13/lib/libcudart.so.13",
    "NVRTC": DEPS / "bundle-bench/nvidia/cu13/lib/libnvrtc.so.13",
}
SAME_PATCHELF = {"PATH": f"{DEPS}/bundle-bench/bin:{os.environ['PATH']}"}


def link_extension(path: Path, library: Path) -> None:
    flags = ["-Wl,--no-as-needed", str(library), f"-Wl,-rpath,{library.parent}"]
    command = ["gcc", "-shared", "-xc", "-", "-xnone", *flags, "-o", str(path)]
    subprocess.run(command, input=b"int answer = 42;", check=True)


def pack_wheel(extension: Path) -> Path:
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_")
    path = extension.with_name(f"ext-1-{tag}.whl")
    texts = {
        "METADATA": "Metadata-Version: 2.1\nName: ext\nVersion: 1\n",
        "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n",
        "RECORD": "ext/ext.so,,\n",
    }
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.write(extension, "ext/ext.so")
        for name, text in texts.items():
            wheel.writestr(f"ext-1.dist-info/{name}", text)
    return path


def own_peak_megabytes(command: Command) -> float:
    """Leaves out child processes, which wait() would count: patchelf reads whole files."""
    if command.before:
        command.before()
    kilobytes = 0
    with subprocess.Popen(command.words, env=command.env, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(OSError):
                status = Path(f"/proc/{process.pid}/status").read_text()
                if peak := re.search(r"VmHWM:\s*(\d+)", status):
                    kilobytes = int(peak[1])
    return kilobytes / 1024


def measure(scratch: Path, name: str, library: Path) -> list[str]:
    extension, package, repaired = scratch / "ext.so", scratch / "ext", scratch / "repaired"
    link_extension(extension, library)

    def unbundle() -> None:
        shutil.rmtree(package, ignore_errors=True)
        package.mkdir()
        shutil.copy(extension, package)

    ours = Command(
        [SDKBIND, "bundle", package / "ext.so", "--into", package / "libs"],
        SAME_PATCHELF,
        before=unbundle,
    )
    theirs = Command(
        [DEPS / "venv/bin/auditwheel", "repair", "-z", "0", "-w", repaired, pack_wheel(extension)],
        SAME_PATCHELF,
        before=lambda: shutil.rmtree(repaired, ignore_errors=True),
    )
    sdkbind, auditwheel = compare({"sdkbind": ours, "auditwheel": theirs}).values()

    with zipfile.ZipFile(next(repaired.iterdir())) as wheel:
        stem = library.name.split(".")[0]
        if not any(stem in member for member in wheel.namelist()):
            raise SystemExit(f"auditwheel did not bundle {library}")
    return [
        f"{name}, {(package / 'libs' / library.name).stat().st_size / 1e6:.1f} MB",
        f"{sdkbind.milliseconds:.0f} ms",
        f"{auditwheel.milliseconds:.0f} ms",
        f"{auditwheel.milliseconds / sdkbind.milliseconds:.1f}x",
        f"{own_peak_megabytes(ours):.1f} MB",
        f"{sdkbind.megabytes:.0f} MB",
        f"{auditwheel.megabytes:.0f} MB",
    ]


def run(scratch: Path) -> None:
    print_table(
        "Bundling",
        [
            "Library",
            "sdkbind bundle",
            "auditwheel repair",
            "Speed-up",
            "sdkbind's own memory",
            "With patchelf's",
            "auditwheel's, with patchelf's",
        ],
        [measure(scratch, name, library) for name, library in LIBRARIES.items()],
    )
