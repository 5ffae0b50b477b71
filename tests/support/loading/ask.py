"""Answers each argument on a line. See scenarios.py."""

import sys
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_char_p
from functools import reduce

import toy
from toy import (
    drv_describe,
    drv_start,
    toy_absent,
    toy_add,
    toy_copy,
    toy_describe,
    toy_newer,
    toy_start,
)


def load(*arguments):
    try:
        toy.load_library(*arguments)
    except toy.LoadError as error:
        return error
    return "loaded"


def count():
    toy.toy_counter.value += 1
    return toy.toy_counter.value


def race():
    with ThreadPoolExecutor(8) as pool:
        return sum(pool.map(lambda _: reduce(toy_add, [1] * 1000, 0), range(8)))


def describe_driver():
    text = c_char_p()
    return f"{drv_describe(0, byref(text))} {text.value.decode()}"


QUESTIONS = {
    "has_library": lambda name: int(toy.has_library(name)),
    "has_function": lambda name: int(toy.has_function(name)),
    "load": load,
    "start": lambda: int(toy_start()),
    "newer": lambda: int(toy_newer()),
    "describe": lambda: toy_describe(0).decode(),
    "copy": toy_copy,
    "absent": toy_absent,
    "count": count,
    "scale": lambda: toy.toy_scale(7),
    "group": toy.toy_group,
    "race": race,
    "drv_start": drv_start,
    "drv_describe": describe_driver,
}

for argument in sys.argv[1:]:
    question, *words = argument.split(",")
    print(QUESTIONS[question](*words), flush=True)
