"""`link` for every profile, beside pkg-config; and `doctor`, beside asking clang for its version."""

from pathlib import Path

from bench.measure import DEPS, ROOT, SDKBIND, Command, compare, print_table

STAND_INS = {
    "musa/include/musa.h": "#define MUSA_VERSION 50100\n",
    "musa/include/musa_runtime_api.h": "",
    "musa/lib/libmusart.so": "",
    "dawn/include/webgpu/webgpu.h": "",
    "dawn/lib/libwebgpu_dawn.so": "",
}


def run(scratch: Path) -> None:
    for name, text in STAND_INS.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_text(text)
    env = {
        "CUDA_PATH": str(DEPS / "cuda"),
        "MUSA_HOME": str(scratch / "musa"),
        "DAWN_PREFIX": str(scratch / "dawn"),
    }
    profiles = ["cuda", "hip", "musa", "dawn", str(ROOT / "examples/profile/sqlite.json")]
    ours = {
        f"link --sdk {Path(profile).name}": Command([SDKBIND, "link", "--sdk", profile], env)
        for profile in profiles
    }
    groups = [
        (ours, "pkg-config --cflags --libs libcjson"),
        ({"doctor": Command([SDKBIND, "doctor"], env)}, "clang --version"),
    ]
    rows = []
    for commands, peer in groups:
        timings = compare({**commands, peer: Command(peer.split())})
        theirs = timings[peer].milliseconds
        for name in commands:
            time = timings[name].milliseconds
            rows.append(
                [
                    f"`{name}`",
                    f"{time:.1f} ms",
                    f"`{peer}`",
                    f"{theirs:.1f} ms",
                    f"{time / theirs:.2f}x",
                ]
            )
    print_table("Finding SDKs", ["Command", "Time", "Peer", "Its time", "Ratio"], rows)
