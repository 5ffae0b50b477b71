"""The hard headers and random headers in C#: usable or refused, never wrong."""

import os
from collections import Counter

import pytest
from harness.compare import compare
from harness.hard_headers import hard_subject
from harness.random_header import kind_of, random_subject

from csharp.backend import CSharp

SEEDS = range(int(os.environ.get("CSHARP_SEEDS", "3")))


@pytest.mark.parametrize("is_c23", [False, True])
def test_hard_headers(is_c23):
    subject, expected = hard_subject(is_c23)
    outcome = compare(subject, CSharp(), expected)
    assert outcome.wrong == []
    labels = {fact.label for fact in subject.facts}
    assert {fact.label for fact in outcome.refused} == CSharp.hard_refusals & labels
    assert len(outcome.usable) >= CSharp.least_usable * len(subject.facts)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_headers(seed):
    subject = random_subject(seed, record_count=100)
    outcome = compare(subject, CSharp())
    assert outcome.wrong == []
    usable = Counter(map(kind_of, outcome.usable))
    print(usable, Counter(map(kind_of, outcome.refused)))
    assert len(outcome.usable) >= CSharp.least_usable * len(subject.facts)
