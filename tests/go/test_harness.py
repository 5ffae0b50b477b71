"""The hard headers and random headers, in Go."""

from collections import Counter

import pytest
from harness.backend import MACHINES
from harness.compare import compare
from harness.hard_headers import hard_subject
from harness.random_header import kind_of, random_subject
from tools import libclang_folders

from go.backend import Go


@pytest.mark.parametrize("is_c23", [False, True])
def test_hard_headers(is_c23, monkeypatch):
    monkeypatch.setenv("LIBCLANG_PATH", libclang_folders()[-1])
    subject, expected = hard_subject(is_c23)
    outcome = compare(subject, Go(), expected)
    assert outcome.wrong == []
    labels = {fact.label for fact in subject.facts}
    assert {fact.label for fact in outcome.refused} == Go.hard_refusals & labels


@pytest.mark.parametrize(("machine", "seed"), [("host", 0), ("host", 1), ("aarch64", 2)])
def test_random_headers(machine, seed):
    subject = random_subject(seed, record_count=100)
    outcome = compare(subject, Go(MACHINES[machine]))
    assert outcome.wrong == []
    usable = Counter(map(kind_of, outcome.usable))
    for kind, count in Counter(map(kind_of, subject.facts)).items():
        assert usable[kind] >= Go.least_usable * count, kind
