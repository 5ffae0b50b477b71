"""Function tables and status rules in C#."""

from support import tables
from support.dotnet import compile_csharp, run_csharp
from support.tools import sdkbind


def test_every_kind_of_table():
    env = tables.install()
    tables.generate("-o", "Gadget.cs")
    program = compile_csharp(tables.HERE / "Use.cs", "Gadget.cs", flags=["-doc:main.xml"])
    tables.check_program(*program, env=env)


def test_vulkan_tells_its_successes_from_its_errors():
    sdkbind("--sdk", "vulkan", "-o", "Vk.cs")
    body = """
        VkResult lost = VkResult.VK_ERROR_DEVICE_LOST;
        Console.Write($"{VulkanIsSuccess(VkResult.VK_INCOMPLETE)} {VulkanIsSuccess(lost)} {VulkanStatusName(lost)}");
    """
    assert run_csharp(body, "Vk.cs") == "True False VK_ERROR_DEVICE_LOST"
