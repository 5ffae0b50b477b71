"""Asks a C compiler and generated bindings the same questions, and compares the answers.

It shares no code with sdkbind, and works out no layout or value itself.
"""
