"""Saves, compares and merges models."""

import json
import re
from pathlib import Path

from support.tools import ROOT, sdkbind

FIXTURES = ROOT / "tests/model/formats"


CUDA = {"11.8": "cuda-11080", "12.9": "cuda-12090", "13.2": "cuda-13020"}


def every_output(folder):
    """-o for each language that sdkbind has."""
    extensions = re.findall(r"\.\w+(?=,)", sdkbind("x.h", "-o", "x.none", status=2).stderr)
    assert {".rs", ".json"} <= set(extensions)
    Path(folder).mkdir(parents=True)
    return [word for each in extensions for word in ("-o", f"{folder}/out{each}")]


def save_cuda(folder, versions, libs):
    paths = [Path(folder, f"cuda-{version}.json") for version in versions]
    for version, path in zip(versions, paths, strict=True):
        root = ROOT / f".deps/cuda-{version}"
        sdkbind("--sdk=cuda", "--libs", libs, "--root", root, "-o", path)
    return paths


def changes_between(old, new, *options):
    """The changes by name. The exit status must agree with them."""
    result = sdkbind("diff", old, new, "--format=json", *options, status=None)
    report = json.loads(result.stdout)
    assert result.returncode == report["breaking"] == any(c["breaking"] for c in report["changes"])
    return {change["name"]: change for change in report["changes"]}


def merge(models, *options, **keywords):
    words = [word for model in models for word in ("--from", model)]
    return sdkbind(*words, *options, env={"LIBCLANG_PATH": "/nowhere"}, **keywords)
