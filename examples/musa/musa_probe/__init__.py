from ._native import runtime_version

__all__ = ["runtime_version"]
