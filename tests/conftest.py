import pytest

from support.tools import libclang_folders


@pytest.fixture(autouse=True)
def _work_in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=libclang_folders(), ids=lambda folder: folder.split("/")[-2])
def libclang(request, monkeypatch):
    """Repeats a test on the oldest and the newest libclang, and gives its major version."""
    monkeypatch.setenv("LIBCLANG_PATH", request.param)
    return int(request.param.split("/")[-2].split("-")[1])
