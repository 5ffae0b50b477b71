"""examples/pytorch, with the real PyTorch and the CUDA libraries that pip installs beside it."""

from ast import literal_eval

from support.tools import CUDA_WHEELS, ROOT, run
from support.wheels import build_wheel, bundled_names, evaluate, install_in_new_virtualenv

TORCH = ROOT / ".deps/torch"


def test_the_wheel_loads_pytorchs_own_curand(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The variable names another CUDA, which must lose to PyTorch's.
    wheel = build_wheel("pytorch", {"CUDA_HOME": CUDA_WHEELS}, python=TORCH / "bin/python")
    assert bundled_names(wheel) == []

    site, python = install_in_new_virtualenv(wheel)
    torch_site = next(TORCH.glob("lib/python*/site-packages")).resolve()
    for package in torch_site.iterdir():
        (site / package.name).symlink_to(package)
    curand = torch_site / "nvidia/cu13/lib/libcurand.so.10"

    # With nothing loaded first, the rpaths alone must find it.
    extension = next(site.glob("torch_draw/_native*.so"))
    assert f"{site}/torch_draw/../nvidia/cu13/lib/{curand.name}" in run("ldd", extension).stdout

    draws = "[torch_draw.uniform(4096, seed).mean().item() for seed in (1, 1, 2)]"
    value, mapped = evaluate(python, "torch_draw", draws, "libcurand")
    first, again, other = literal_eval(value)
    assert first == again != other
    assert abs(first - 0.5) < 0.02
    assert mapped == {curand}
