"""Compares translated functions with gcc. See docs/testing.md."""
