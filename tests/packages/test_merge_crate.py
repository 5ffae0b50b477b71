"""A -sys crate with merged bindings, whose build script picks the version."""

import pytest

from support.models import CUDA, merge, save_cuda
from support.tools import ROOT, SDKBIND, run, write

# With no usual roots, it finds a CUDA only where a variable says, even if one is installed.
PROFILE = '{"format": 1, "extends": "cuda", "roots": {"linux": []}, "compiler": "no-such-compiler"}'


@pytest.fixture(scope="module")
def cargo(tmp_path_factory):
    crate = tmp_path_factory.mktemp("crate")
    models = save_cuda(crate, CUDA, "runtime")
    features = merge(models, "--no-doc-comments", "-o", write(crate / "src/bindings.rs")).stdout
    write(crate / "profile.json", PROFILE)
    write(
        crate / "Cargo.toml",
        f"""
        package = {{ name = "cuda-sys", version = "0.1.0", edition = "2021" }}
        build-dependencies = {{ sdkbind = {{ path = "{ROOT}/packages/rust" }} }}
        {features}
        """,
    )
    write(
        crate / "build.rs",
        """
        fn main() {
            sdkbind::Versions::new("profile.json", ["cuda-11080", "cuda-12090", "cuda-13020"])
                .fallback("cuda-13020")
                .pick()
                .unwrap();
        }
        """,
    )
    write(
        crate / "src/main.rs",
        """
        mod bindings;
        fn main() {
            print!("{}", bindings::CUDART_VERSION);
            #[cfg(feature = "cuda-12090")]
            unsafe {
                let mut linked = 0;
                let _ = bindings::cudaRuntimeGetVersion(&mut linked);
                print!(" {linked}");
            }
        }
        """,
    )
    return lambda *words, status=0, **env: run(
        *["cargo", "run", "--offline", *words],
        cwd=crate,
        env={"SDKBIND": SDKBIND, **env},
        status=status,
    )


def test_the_feature_follows_the_installed_sdk(cargo):
    result = cargo()
    assert result.stdout == "13020"
    assert "is not installed; using cuda-13020" in result.stderr
    assert cargo(CUDA_PATH=ROOT / ".deps/cuda-12.9").stdout == "12090 12090"
    assert cargo(CUDA_PATH=ROOT / ".deps/cuda-11.8").stdout == "11080"


def test_docs_rs_needs_no_program(cargo):
    assert cargo(DOCS_RS=1, SDKBIND="/nowhere").stdout == "13020"


def test_an_enabled_feature_stands(cargo):
    result = cargo("--features=cuda-11080", CUDA_PATH=ROOT / ".deps/cuda-13.2")
    assert result.stdout == "11080"
    assert "cuda-11080 is enabled, but the version to link is 13020" in result.stderr


def test_an_unknown_version_or_a_wrong_root_is_no_reason_to_fall_back(cargo):
    error = cargo(CUDA_PATH=ROOT / ".deps/cuda", status=101).stderr
    assert "no bindings for the installed version of profile.json, 13000" in error
    assert "CUDA_PATH is '/nowhere'" in cargo(CUDA_PATH="/nowhere", status=101).stderr
