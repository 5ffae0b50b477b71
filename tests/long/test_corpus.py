"""Every library of the corpus, on three versions of libclang."""

import pytest

from support.harness.corpus import CORPUS, check_library


@pytest.mark.parametrize("version", [14, 19, 22])
@pytest.mark.parametrize("name", CORPUS)
def test_library(name, version, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LIBCLANG_PATH", f"/usr/lib/llvm-{version}/lib")
    check_library(name)
