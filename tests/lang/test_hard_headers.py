"""Every value in tests/support/hard-headers/README.md, in every language: usable or refused, never wrong."""

import pytest

from support.harness.backend import HOST, backends
from support.harness.checks import check_hard_headers
from support.harness.compare import build_library, compare, judge
from support.harness.hard_headers import C23_HEADER, FOLDER, hard_subject, table
from support.harness.reference import C
from support.tools import bind, libclang_folders, run_rust

LABELS = [label for entries in table().values() for label in entries]


def test_the_table_covers_every_header_and_gcc_agrees_with_it():
    assert set(table()) == {path.name for path in FOLDER.glob("*.h")}
    subject, expected = hard_subject()
    assert {fact.label for fact in subject.facts} == set(LABELS) - set(table()[C23_HEADER])
    build_library(subject, HOST)
    assert judge(subject.facts, expected, C().answer(subject.facts)).wrong == []


@pytest.mark.parametrize("is_c23", [False, True], ids=["c11", "c23"])
@pytest.mark.parametrize("language", backends())
def test_hard_headers(language, is_c23, monkeypatch):
    monkeypatch.setenv("LIBCLANG_PATH", libclang_folders()[-1])
    check_hard_headers(backends()[language](), is_c23)


def test_hard_headers_on_the_oldest_libclang(monkeypatch):
    monkeypatch.setenv("LIBCLANG_PATH", libclang_folders()[0])
    subject, expected = hard_subject()
    # Clang 14 has no _Float16 on x86-64, so the header does not declare this.
    subject.facts = [fact for fact in subject.facts if fact.label != "half_widen(1.5)"]
    rust = backends()["rust"]()
    outcome = compare(subject, rust, expected)
    assert outcome.wrong == []
    assert {fact.label for fact in outcome.refused} <= rust.hard_refusals


def test_rust_can_use_at_least_95_percent():
    assert len(backends()["rust"].hard_refusals) <= 0.05 * len(LABELS)


RUST_TYPES = {
    "int": "i32",
    "unsigned": "u32",
    "unsigned char": "u8",
    "unsigned short": "u16",
    "signed 64-bit": "i64",
    "unsigned 64-bit": "u64",
    "float": "f32",
    "double": "f64",
}


def test_constants_can_have_the_types_in_the_table():
    bind(hard_subject()[0].header, "--default-macro-constant-type", "c")
    # An enumerator, and a macro for one, has its enum's type instead.
    typed = [
        f"let _: {RUST_TYPES[value[:-1].partition('(')[2]]} = {name};"
        for header, entries in table().items()
        for name, value in entries.items()
        if header not in ("enums.h", C23_HEADER)
        and name.isupper()
        and value.endswith(")")
        and name not in ("MODE_DEFAULT", "FLT_LONG")
    ]
    assert len(typed) > 50
    run_rust("".join(typed))
