"""Function tables and status rules in Go."""

import shutil

import pytest

from support import tables
from support.go_engines import ENGINES
from support.harness.go import check_go


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_every_kind_of_table(engine):
    env = tables.install()
    tables.generate(*engine.flags, "-o", "gadget/gadget.go")
    check_go("gadget/gadget.go")
    shutil.copy(tables.HERE / "use.go", "use.go")
    engine.go("build", "use.go")
    tables.check_program("./use", env=env)


def test_vulkan_tells_its_successes_from_its_errors():
    ENGINES[0].bind("--sdk", "vulkan")
    body = "fmt.Println(VK_INCOMPLETE.Err(), VK_ERROR_DEVICE_LOST.Err())"
    assert ENGINES[0].run_main(body).stdout == "<nil> VK_ERROR_DEVICE_LOST\n"
