"""Crates of many real CUDA libraries, of which cuDNN and NCCL have versions of their own."""

import json
from pathlib import Path

from support.tools import ROOT, run, sdkbind, write

DEPS = ROOT / ".deps"
NEW, OLD_SDK, OLD_APART = DEPS / "cuda-all", DEPS / "cuda-12.9", DEPS / "cuda-12-apart"
ASK = """use cuda_sys::{cudnn::*, nccl::*, runtime::*};
fn main() {
    let (mut cuda, mut nccl) = (0, 0);
    unsafe { (cudaRuntimeGetVersion(&mut cuda).0, ncclGetVersion(&mut nccl).0) };
    let reported = [cuda as usize, unsafe { cudnnGetVersion() }, nccl as usize];
    assert_eq!(reported, [CUDART_VERSION as usize, CUDNN_VERSION as usize, NCCL_VERSION_CODE as usize]);
    print!("{reported:?}");
}"""


def roots(sdk, cudnn, nccl):
    """Each wheel's own folder is laid out as a library that is installed apart."""
    return {
        "CUDA_PATH": sdk,
        "CUDNN_PATH": cudnn / "nvidia/cudnn",
        "NCCL_ROOT": nccl / "nvidia/nccl",
    }


def package(*arguments):
    sdkbind("package", "--lang=rust", "--name=cuda-sys", "--into=out", *arguments)


def cargo(*arguments, env):
    return run(
        "cargo", *arguments, "-q", "--offline", cwd="out", env={**env, "RUSTFLAGS": "-Dwarnings"}
    )


def test_versions_that_no_model_has_together_can_be_mixed():
    for model, env in (
        ("old.json", roots(OLD_SDK, OLD_APART, OLD_APART)),
        ("new.json", roots(NEW, NEW, NEW)),
    ):
        sdkbind("--sdk=cuda", "--libs=runtime,cudnn,nccl", "-o", model, env=env)
    package("--from", "old.json", "new.json")
    write("out/examples/ask.rs", ASK)
    for env, versions in (
        (roots(OLD_SDK, NEW, OLD_APART), [12090, 91501, 22105]),
        (roots(NEW, OLD_APART, NEW), [13000, 8907, 22809]),
        ({"CUDA_PATH": NEW}, [13000, 91501, 22809]),
    ):
        assert cargo("run", "--example=ask", env=env).stdout == str(versions)


def test_a_crate_of_every_library_loads_each():
    names = list(json.loads((ROOT / "allowlists/cuda.json").read_text())["libraries"])
    package("--sdk=cuda", "--root", NEW, "--libs", ",".join(names))
    assert {path.stem for path in Path("out/src/bindings").iterdir()} >= set(names)
    cargo("test", "--test=smoke", env={"CUDA_PATH": NEW})
