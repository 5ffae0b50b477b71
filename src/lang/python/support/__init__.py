"""The code that every generated module carries.

The emitter copies each file from below its imports, which are here for the linters. Every global
name starts with an underscore, and is among the emitter's keywords.
"""
