"""Generates bindings."""

from __future__ import annotations

from collections.abc import Iterable

from ._binary import OptionValue, StrPath, operands, option_words, run, words
from ._sdk import Sdk


def generate(
    *headers: StrPath,
    output: StrPath | Iterable[StrPath] | None = None,
    sdk: Sdk | StrPath | None = None,
    args: Iterable[StrPath] = (),
    clang_args: Iterable[StrPath] = (),
    **options: OptionValue,
) -> str:
    """Writes bindings to each `output`, in the language of its extension.

    With no `output` it returns them, in the language that `lang` names. Any other keyword is the
    command line's option of that name, such as `allowlist_function=["a.*", "b"]` or `check=True`.
    `args` is passed as it is.
    """
    return run(
        "generate",
        *operands(headers),
        *(sdk.options if isinstance(sdk, Sdk) else option_words({"sdk": sdk})),
        *option_words({"output": output, **options}),
        *words(args),
        "--",
        *words(clang_args),
    )
