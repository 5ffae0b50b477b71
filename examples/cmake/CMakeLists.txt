# Generates Rust bindings for CUDA's runtime, and links a C program to the same installation.
cmake_minimum_required(VERSION 3.21)
project(version C)

find_package(sdkbind REQUIRED)
sdkbind_generate(cuda_api SDK cuda LIBS runtime OUTPUTS cuda.rs)

add_executable(version main.c)
target_link_libraries(version PRIVATE cuda_api)
