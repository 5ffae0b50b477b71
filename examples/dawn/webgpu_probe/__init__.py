from ._native import can_create_instance

__all__ = ["can_create_instance"]
