"""Squares numbers in a compute shader.

Its buffer is bound by vkCmdPushDescriptorSetKHR, an extension function that only the device's table
has. No sType is written here.

    glslangValidator -V square.comp -o square.spv
    sdkbind --sdk vulkan -o vulkan.py && python3 square.py
"""

from array import array
from collections.abc import Callable
from ctypes import byref, c_float, c_uint32, c_void_p
from pathlib import Path
from typing import Any

import vulkan as v

COUNT = 8
BYTES = 4 * COUNT
COMPUTE = v.VK_PIPELINE_BIND_POINT_COMPUTE
STORAGE = v.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER


def create(kind: Any, function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls `function(*arguments, allocator, &handle)`, and returns the handle."""
    handle = kind()
    v.check(function(*arguments, None, byref(handle)))
    return handle


def open_device() -> tuple[Any, Any, int]:
    application = v.VkApplicationInfo(apiVersion=v.VK_API_VERSION_1_1)
    about = v.VkInstanceCreateInfo(pApplicationInfo=application)
    instance = create(v.VkInstance, v.vkCreateInstance, about)
    vk = v.VkInstanceTable.load(instance)

    # With several devices this gives VK_INCOMPLETE, which is a success too.
    physical, families = v.VkPhysicalDevice(), (v.VkQueueFamilyProperties * 16)()
    v.check(vk.vkEnumeratePhysicalDevices(instance, c_uint32(1), byref(physical)))
    vk.vkGetPhysicalDeviceQueueFamilyProperties(physical, c_uint32(16), families)
    family = next(i for i in range(16) if families[i].queueFlags & v.VK_QUEUE_COMPUTE_BIT)
    info = v.VkDeviceCreateInfo(
        queueCreateInfoCount=1,
        pQueueCreateInfos=v.VkDeviceQueueCreateInfo(
            queueFamilyIndex=family, queueCount=1, pQueuePriorities=c_float(1)
        ),
        enabledExtensionCount=1,
        ppEnabledExtensionNames=[v.VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME],
    )
    return physical, create(v.VkDevice, vk.vkCreateDevice, physical, info), family


def make_buffer(vk: v.VkDeviceTable, physical: Any, device: Any) -> tuple[Any, Any]:
    info = v.VkBufferCreateInfo(size=BYTES, usage=v.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT)
    buffer = create(v.VkBuffer, vk.vkCreateBuffer, device, info)
    needs, kinds = v.VkMemoryRequirements(), v.VkPhysicalDeviceMemoryProperties()
    vk.vkGetBufferMemoryRequirements(device, buffer, needs)
    v.vkGetPhysicalDeviceMemoryProperties(physical, kinds)
    shared = v.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | v.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
    kind = next(
        i
        for i in range(kinds.memoryTypeCount)
        if needs.memoryTypeBits >> i & 1 and kinds.memoryTypes[i].propertyFlags & shared == shared
    )
    room = v.VkMemoryAllocateInfo(allocationSize=needs.size, memoryTypeIndex=kind)
    memory, mapped = create(v.VkDeviceMemory, vk.vkAllocateMemory, device, room), c_void_p()
    v.check(vk.vkBindBufferMemory(device, buffer, memory, 0))
    v.check(vk.vkMapMemory(device, memory, 0, BYTES, 0, byref(mapped)))
    return buffer, (c_uint32 * COUNT).from_address(mapped.value or 0)


def make_pipeline(vk: v.VkDeviceTable, device: Any) -> tuple[Any, Any]:
    stage = v.VK_SHADER_STAGE_COMPUTE_BIT
    bindings = v.VkDescriptorSetLayoutCreateInfo(
        flags=v.VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
        bindingCount=1,
        pBindings=v.VkDescriptorSetLayoutBinding(0, STORAGE, 1, stage),
    )
    one_set = create(v.VkDescriptorSetLayout, vk.vkCreateDescriptorSetLayout, device, bindings)
    sets = v.VkPipelineLayoutCreateInfo(setLayoutCount=1, pSetLayouts=byref(one_set))
    layout = create(v.VkPipelineLayout, vk.vkCreatePipelineLayout, device, sets)

    code = array("I", Path("square.spv").read_bytes())
    shader = v.VkShaderModuleCreateInfo(codeSize=4 * len(code), pCode=code)
    info = v.VkComputePipelineCreateInfo(layout=layout)
    info.stage.stage, info.stage.pName = stage, b"main"
    info.stage.module = create(v.VkShaderModule, vk.vkCreateShaderModule, device, shader)
    return create(v.VkPipeline, vk.vkCreateComputePipelines, device, None, 1, info), layout


def main() -> None:
    physical, device, family = open_device()
    vk = v.VkDeviceTable.load(device)
    buffer, numbers = make_buffer(vk, physical, device)
    numbers[:] = range(COUNT)
    pipeline, layout = make_pipeline(vk, device)

    of_family = v.VkCommandPoolCreateInfo(queueFamilyIndex=family)
    pool = create(v.VkCommandPool, vk.vkCreateCommandPool, device, of_family)
    commands, queue = v.VkCommandBuffer(), v.VkQueue()
    wanted = v.VkCommandBufferAllocateInfo(commandPool=pool, commandBufferCount=1)
    v.check(vk.vkAllocateCommandBuffers(device, wanted, byref(commands)))
    v.check(vk.vkBeginCommandBuffer(commands, v.VkCommandBufferBeginInfo()))
    vk.vkCmdBindPipeline(commands, COMPUTE, pipeline)
    whole = v.VkDescriptorBufferInfo(buffer, 0, BYTES)
    write = v.VkWriteDescriptorSet(descriptorCount=1, descriptorType=STORAGE, pBufferInfo=whole)
    vk.vkCmdPushDescriptorSetKHR(commands, COMPUTE, layout, 0, 1, write)
    vk.vkCmdDispatch(commands, COUNT, 1, 1)
    to_host = v.VkMemoryBarrier(
        srcAccessMask=v.VK_ACCESS_SHADER_WRITE_BIT, dstAccessMask=v.VK_ACCESS_HOST_READ_BIT
    )
    shader, host = v.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, v.VK_PIPELINE_STAGE_HOST_BIT
    vk.vkCmdPipelineBarrier(commands, shader, host, 0, 1, to_host, 0, None, 0, None)
    v.check(vk.vkEndCommandBuffer(commands))

    vk.vkGetDeviceQueue(device, family, 0, byref(queue))
    submit = v.VkSubmitInfo(commandBufferCount=1, pCommandBuffers=byref(commands))
    v.check(vk.vkQueueSubmit(queue, 1, submit, None))
    v.check(vk.vkQueueWaitIdle(queue))
    print(list(numbers))


main()
