import torch  # noqa: F401 - the extension returns its tensors

from ._native import uniform

__all__ = ["uniform"]
