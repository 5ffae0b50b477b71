"""Runs many random headers. Each that fails is kept, with its programs, in a folder of its own."""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from support.harness.backend import MACHINES, backends
from support.harness.compare import compare
from support.harness.random_header import kind_of, random_subject
from support.harness.random_seams import add_seams

BATCH = 100


def run_batch(language, machine, seed):
    folder = tempfile.mkdtemp(prefix=f"harness-{language}-{seed}-")
    os.chdir(folder)
    try:
        subject = add_seams(random_subject(seed, BATCH, machine.long_bits), seed, BATCH // 5)
        outcome = compare(subject, backends()[language](machine))
    except AssertionError as error:
        return Counter(), Counter(), [f"{folder}: {error}"]
    if not outcome.wrong:
        shutil.rmtree(folder)
    usable, refused = (Counter(map(kind_of, each)) for each in (outcome.usable, outcome.refused))
    return usable, refused, [f"{folder}: {line}" for line in outcome.wrong]


def run_language(language, options):
    seeds = range(options.seed, options.seed + -(-options.records // BATCH))
    usable, refused, wrong = Counter(), Counter(), 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for batch in pool.map(partial(run_batch, language, MACHINES[options.machine]), seeds):
            usable += batch[0]
            refused += batch[1]
            wrong += len(batch[2])
            print("".join(line + "\n" for line in batch[2]), end="", flush=True)
    print(f"{language} on {options.machine}: {len(seeds) * BATCH} records, {wrong} wrong")
    for kind in sorted(usable + refused):
        print(f"  {kind:10} {usable[kind]:7} right {refused[kind]:7} refused")
    return wrong


def main():
    parser = argparse.ArgumentParser(prog="harness", description=__doc__)
    parser.add_argument("--language", action="append", choices=backends())
    parser.add_argument("--machine", choices=MACHINES, default="host")
    parser.add_argument("--records", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1, help="of the first header")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    wrong = sum(run_language(language, options) for language in options.language or backends())
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
