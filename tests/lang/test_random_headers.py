"""A quick batch of random headers in every language. `make random-headers` runs many more."""

import re
from functools import partial

import pytest

from support.harness.backend import backends
from support.harness.checks import check_random_header
from support.harness.compare import compare
from support.harness.random_header import kind_of, random_subject
from support.harness.random_seams import add_seams


@pytest.mark.parametrize("language", backends())
def test_bindings_agree_with_gcc(language):
    check_random_header(backends()[language](), seed=0, record_count=60)


def test_a_seed_decides_the_header():
    assert random_subject(7, 5) == random_subject(7, 5) != random_subject(8, 5)


SEAM_FAULTS = {
    "versions": (r'@SUBJECT_[\d.]+"', '"'),
    "renamings": (r'_v2"', '"'),
}


@pytest.mark.parametrize("fault", SEAM_FAULTS)
def test_a_wrong_symbol_is_caught(fault):
    subject = add_seams(random_subject(seed=0, record_count=0), seed=0, count=5)
    assert compare(subject, backends()["rust"](), tamper=partial(re.sub, *SEAM_FAULTS[fault])).wrong


FAULTS = {  # each is a mistake that an emitter could make, and that still compiles
    "layout": (r"repr\(C, packed(\(\d\))?\)", "repr(C)"),
    "bit-field": (r"\.get_signed\(", ".get("),
    "constant": (r"(pub const K\d+: \w+ = )\d\d+;", r"\g<1>1;"),
    "call": (r"(pub m\d+: )f(32|64),", r"\1u\2,"),
}


@pytest.mark.parametrize("kind", FAULTS)
def test_a_broken_emitter_is_caught(kind):
    subject = random_subject(seed=0, record_count=30)
    subject.facts = [fact for fact in subject.facts if kind_of(fact) == kind]
    subject.flags = ["--no-layout-tests"]

    def break_bindings(text):
        if kind == "call":  # so that no constant gives a float to what is now an integer
            text = re.sub(r"( m\d+(?::| =) )-?\d+\.\d+", r"\g<1>0 as _", text)
        return re.sub(*FAULTS[kind], text)

    assert compare(subject, backends()["rust"](), tamper=break_bindings).wrong
