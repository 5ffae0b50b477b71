//! Squares numbers in a compute shader. Its buffer is bound by `vkCmdPushDescriptorSetKHR`, an
//! extension function that only the device's table has. No `sType` is written here.
//!
//! ```sh
//! glslangValidator -V square.comp -o square.spv
//! sdkbind --sdk vulkan --dynamic -o vulkan.rs
//! rustc --edition 2021 square.rs && ./square
//! ```

include!("vulkan.rs");

use std::ptr::{null, null_mut};

const COUNT: usize = 8;
const BYTES: u64 = 4 * COUNT as u64;

#[track_caller]
fn check(status: VkResult) {
    assert!(
        vulkan_is_success(status),
        "{:?}",
        vulkan_status_name(status)
    );
}

/// Calls `$function(device, &info, allocator, &handle)`, and returns the handle.
macro_rules! create {
    ($table:ident.$function:ident($device:expr, $info:expr)) => {{
        let mut handle = null_mut();
        check($table.$function($device, &$info, null(), &mut handle));
        handle
    }};
}

unsafe fn open_device() -> (VkPhysicalDevice, VkDevice, u32) {
    let application = VkApplicationInfo {
        apiVersion: VK_API_VERSION_1_1,
        ..Default::default()
    };
    let info = VkInstanceCreateInfo {
        pApplicationInfo: &application,
        ..Default::default()
    };
    let mut instance = null_mut();
    check(vkCreateInstance(&info, null(), &mut instance));
    let vk = VkInstanceTable::load(instance);

    // With several devices this gives VK_INCOMPLETE, which is a success too.
    let (mut count, mut physical) = (1, null_mut());
    check(vk.vkEnumeratePhysicalDevices(instance, &mut count, &mut physical));
    let (mut count, mut families) = (16, [VkQueueFamilyProperties::default(); 16]);
    vk.vkGetPhysicalDeviceQueueFamilyProperties(physical, &mut count, families.as_mut_ptr());
    let family = families
        .iter()
        .position(|each| each.queueFlags & VK_QUEUE_COMPUTE_BIT.0 as u32 != 0);
    let family = family.expect("the device cannot compute") as u32;

    let queue = VkDeviceQueueCreateInfo {
        queueFamilyIndex: family,
        queueCount: 1,
        pQueuePriorities: &1.0,
        ..Default::default()
    };
    let extensions = [VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME.as_ptr().cast()];
    let info = VkDeviceCreateInfo {
        queueCreateInfoCount: 1,
        pQueueCreateInfos: &queue,
        enabledExtensionCount: 1,
        ppEnabledExtensionNames: extensions.as_ptr(),
        ..Default::default()
    };
    (physical, create!(vk.vkCreateDevice(physical, info)), family)
}

unsafe fn make_buffer(
    vk: &VkDeviceTable,
    physical: VkPhysicalDevice,
    device: VkDevice,
) -> (VkBuffer, *mut [u32; COUNT]) {
    let usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT.0 as u32;
    let info = VkBufferCreateInfo {
        size: BYTES,
        usage,
        ..Default::default()
    };
    let buffer = create!(vk.vkCreateBuffer(device, info));
    let mut needs = VkMemoryRequirements::default();
    vk.vkGetBufferMemoryRequirements(device, buffer, &mut needs);
    let mut kinds = VkPhysicalDeviceMemoryProperties::default();
    vkGetPhysicalDeviceMemoryProperties(physical, &mut kinds);
    let shared =
        (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT.0 | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT.0) as u32;
    let kind = (0..kinds.memoryTypeCount).find(|&i| {
        needs.memoryTypeBits >> i & 1 != 0
            && kinds.memoryTypes[i as usize].propertyFlags & shared == shared
    });
    let info = VkMemoryAllocateInfo {
        allocationSize: needs.size,
        memoryTypeIndex: kind.expect("the host cannot see the device's memory"),
        ..Default::default()
    };
    let memory = create!(vk.vkAllocateMemory(device, info));
    check(vk.vkBindBufferMemory(device, buffer, memory, 0));
    let mut mapped = null_mut();
    check(vk.vkMapMemory(device, memory, 0, BYTES, 0, &mut mapped));
    (buffer, mapped.cast())
}

unsafe fn make_pipeline(vk: &VkDeviceTable, device: VkDevice) -> (VkPipeline, VkPipelineLayout) {
    let binding = VkDescriptorSetLayoutBinding {
        descriptorType: VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        descriptorCount: 1,
        stageFlags: VK_SHADER_STAGE_COMPUTE_BIT.0 as u32,
        ..Default::default()
    };
    let info = VkDescriptorSetLayoutCreateInfo {
        flags: VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR.0 as u32,
        bindingCount: 1,
        pBindings: &binding,
        ..Default::default()
    };
    let set = create!(vk.vkCreateDescriptorSetLayout(device, info));
    let info = VkPipelineLayoutCreateInfo {
        setLayoutCount: 1,
        pSetLayouts: &set,
        ..Default::default()
    };
    let layout = create!(vk.vkCreatePipelineLayout(device, info));

    let bytes = std::fs::read("square.spv").expect("compile square.comp first");
    let code: Vec<u32> = bytes
        .chunks(4)
        .map(|word| u32::from_ne_bytes(word.try_into().unwrap()))
        .collect();
    let shader = VkShaderModuleCreateInfo {
        codeSize: bytes.len(),
        pCode: code.as_ptr(),
        ..Default::default()
    };
    let mut info = VkComputePipelineCreateInfo {
        layout,
        ..Default::default()
    };
    info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    info.stage.module = create!(vk.vkCreateShaderModule(device, shader));
    info.stage.pName = c"main".as_ptr();
    let mut pipeline = null_mut();
    check(vk.vkCreateComputePipelines(device, null_mut(), 1, &info, null(), &mut pipeline));
    (pipeline, layout)
}

fn main() {
    unsafe {
        let (physical, device, family) = open_device();
        let vk = VkDeviceTable::load(device);
        let (buffer, numbers) = make_buffer(&vk, physical, device);
        *numbers = std::array::from_fn(|i| i as u32);
        let (pipeline, layout) = make_pipeline(&vk, device);

        let info = VkCommandPoolCreateInfo {
            queueFamilyIndex: family,
            ..Default::default()
        };
        let pool = create!(vk.vkCreateCommandPool(device, info));
        let info = VkCommandBufferAllocateInfo {
            commandPool: pool,
            commandBufferCount: 1,
            ..Default::default()
        };
        let mut commands = null_mut();
        check(vk.vkAllocateCommandBuffers(device, &info, &mut commands));
        check(vk.vkBeginCommandBuffer(commands, &Default::default()));
        vk.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        let whole = VkDescriptorBufferInfo {
            buffer,
            offset: 0,
            range: BYTES,
        };
        let write = VkWriteDescriptorSet {
            descriptorCount: 1,
            descriptorType: VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            pBufferInfo: &whole,
            ..Default::default()
        };
        vk.vkCmdPushDescriptorSetKHR(
            commands,
            VK_PIPELINE_BIND_POINT_COMPUTE,
            layout,
            0,
            1,
            &write,
        );
        vk.vkCmdDispatch(commands, COUNT as u32, 1, 1);
        let to_host = VkMemoryBarrier {
            srcAccessMask: VK_ACCESS_SHADER_WRITE_BIT.0 as u32,
            dstAccessMask: VK_ACCESS_HOST_READ_BIT.0 as u32,
            ..Default::default()
        };
        let (shader, host) = (
            VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT.0 as u32,
            VK_PIPELINE_STAGE_HOST_BIT.0 as u32,
        );
        vk.vkCmdPipelineBarrier(commands, shader, host, 0, 1, &to_host, 0, null(), 0, null());
        check(vk.vkEndCommandBuffer(commands));

        let mut queue = null_mut();
        vk.vkGetDeviceQueue(device, family, 0, &mut queue);
        let submit = VkSubmitInfo {
            commandBufferCount: 1,
            pCommandBuffers: &commands,
            ..Default::default()
        };
        check(vk.vkQueueSubmit(queue, 1, &submit, null_mut()));
        check(vk.vkQueueWaitIdle(queue));
        println!("{:?}", *numbers);
    }
}
