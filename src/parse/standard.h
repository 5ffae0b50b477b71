// Knows the headers that come with the compiler or the system, which any C program can include.
#pragma once

#include <stdbool.h>

// `name` is as an #include writes it, such as "sys/types.h".
bool is_standard_header(const char *name);
