"""What the examples that launch a kernel need, and what they print with or without a GPU."""

from support.tools import ROOT, SDKBIND

WITH_NVRTC = {"SDKBIND": SDKBIND, "CUDA_PATH": ROOT / ".deps/cuda-nvrtc", "RUSTFLAGS": "-Dwarnings"}


EITHER_WAY = r"no GPU to run on: .*libcuda\.so\.1|no GPU to run on: .*device|the GPU squared 256"
