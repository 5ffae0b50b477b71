"""What the tests require of every language's bindings."""

import os
from collections import Counter

from support.harness.compare import compare
from support.harness.hard_headers import hard_subject
from support.harness.random_header import kind_of, random_subject
from support.harness.random_seams import add_seams

# Backends state their least usable share for these. Any other header may be more awkward by chance.
USUAL_SEEDS = 3


def seeds(count):
    """The first `count` seeds, or those that HARNESS_SEEDS names, such as 500-509."""
    first, _, last = os.environ.get("HARNESS_SEEDS", f"0-{count - 1}").partition("-")
    return range(int(first), int(last or first) + 1)


def check_hard_headers(backend, is_c23):
    """No fact is wrong, and exactly those that the backend lists are refused."""
    subject, expected = hard_subject(is_c23)
    outcome = compare(subject, backend, expected)
    assert outcome.wrong == [], "\n".join(outcome.wrong)
    refused = {fact.label for fact in outcome.refused}
    listed = backend.hard_refusals & {fact.label for fact in subject.facts}
    assert refused == listed, f"also refused: {refused - listed}; not refused: {listed - refused}"


def check_random_header(backend, seed, record_count):
    """No fact is wrong, and enough of each kind are usable."""
    subject = add_seams(random_subject(seed, record_count, backend.machine.long_bits), seed, 12)
    outcome = compare(subject, backend)
    assert outcome.wrong == [], "\n".join(outcome.wrong)
    if seed not in range(USUAL_SEEDS):
        return
    usable = Counter(map(kind_of, outcome.usable))
    for kind, count in Counter(map(kind_of, subject.facts)).items():
        assert usable[kind] >= backend.least_usable * count, f"{kind}: {usable[kind]} of {count}"
