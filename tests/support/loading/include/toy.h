#pragma once

#define TOY_VERSION 302

typedef enum { TOY_OK, TOY_NOT_FOUND = 7 } toy_status;

const char *toy_describe(toy_status status);
toy_status toy_start(void);
/* Which copy of the library this is. */
int toy_copy(void);
int toy_add_v2(int a, int b);
#define toy_add toy_add_v2
extern int toy_counter;

int toy_scale(int reading);
#ifdef __ELF__
__asm__(".symver toy_scale, toy_scale@TOY_1");
#endif
/* The C library has this one. */
int toy_group(void) __asm__("getpgrp");

/* The library lacks these. */
toy_status toy_newer(void);
int toy_absent(void);
int toy_boost(void) __attribute__((weak));
