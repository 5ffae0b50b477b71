"""Squares numbers in an OpenCL kernel.

sdkbind --sdk opencl -o opencl.py && python3 square.py
"""

from collections.abc import Callable
from ctypes import byref, c_size_t, c_uint32, sizeof
from typing import Any

import opencl as cl

SOURCE = """
kernel void square(global uint *numbers) {
    numbers[get_global_id(0)] *= numbers[get_global_id(0)];
}
"""


def create(function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls a function that stores its status through its last parameter."""
    status = cl.cl_int()
    made = function(*arguments, status)
    cl.check(status)
    return made


platform, device = cl.cl_platform_id(), cl.cl_device_id()
cl.check(cl.clGetPlatformIDs(1, byref(platform), None))
cl.check(cl.clGetDeviceIDs(platform, cl.CL_DEVICE_TYPE_DEFAULT, 1, byref(device), None))
context = create(cl.clCreateContext, None, 1, byref(device), None, None)
queue = create(cl.clCreateCommandQueueWithProperties, context, device, None)
program = create(cl.clCreateProgramWithSource, context, 1, [SOURCE], None)
cl.check(cl.clBuildProgram(program, 1, byref(device), None, None, None))
kernel = create(cl.clCreateKernel, program, "square")

numbers = (c_uint32 * 8)(*range(8))
size = sizeof(numbers)
buffer = create(cl.clCreateBuffer, context, cl.CL_MEM_COPY_HOST_PTR, size, numbers)
cl.check(cl.clSetKernelArg(kernel, 0, sizeof(buffer), byref(buffer)))
cl.check(cl.clEnqueueNDRangeKernel(queue, kernel, 1, None, c_size_t(8), None, 0, None, None))
cl.check(cl.clEnqueueReadBuffer(queue, buffer, cl.CL_TRUE, 0, size, numbers, 0, None, None))
print(list(numbers))
