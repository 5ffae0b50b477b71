"""A profile's defaults by pattern, against what the C compiler says the values are."""

import json
import sys

from support.tools import run, run_rust, sdkbind, write

HEADER = """
#include <stddef.h>
typedef enum { TOY_KIND_NONE, TOY_KIND_RGB_8_INFO = 7, TOY_KIND_JOB = 9, TOY_KIND_LINK = -2 } ToyKind;
typedef struct { ToyKind kind; int bits; } ToyRgb8Info;
typedef struct ToyJob { ToyKind kind; ToyRgb8Info input, outputs[2]; int retries; } ToyJob;
typedef struct { struct { void *next; ToyKind kind; } chain; } ToyLink;
typedef struct { ToyKind kind; } ToyUnlisted;

typedef struct toy_params_s { size_t structSize; char last; } toy_params;
#define toy_params_STRUCT_SIZE (offsetof(toy_params, last) + 1)
typedef struct { size_t structSize; double more[3]; } toy_other;
typedef struct { unsigned version; int used; } toy_memory_v2_t;
#define toy_memory_v2 (unsigned)(sizeof(toy_memory_v2_t) | 2 << 24)
"""
RULES = [
    {"types": "Toy(.*)", "fields": {"kind": "TOY_KIND_{1}", "chain.kind": "TOY_KIND_{1}"}},
    {"types": "toy_[a-z]+", "fields": {"structSize": ["{0}_STRUCT_SIZE", "{size}"]}},
    {"types": "(toy_.*)_t", "fields": {"version": "{1}"}},
    {"types": "ToyJob", "fields": {"retries": 3, "kind": 1}},
]
FIELDS = {
    "ToyRgb8Info.kind": "TOY_KIND_RGB_8_INFO",
    "ToyJob.kind": "TOY_KIND_JOB",
    "ToyJob.input.kind": "TOY_KIND_RGB_8_INFO",
    "ToyJob.outputs[1].kind": "TOY_KIND_RGB_8_INFO",
    "ToyJob.retries": "3",
    "ToyLink.chain.kind": "TOY_KIND_LINK",
    "ToyUnlisted.kind": "0",
    "toy_params.structSize": "toy_params_STRUCT_SIZE",
    "toy_other.structSize": "sizeof(toy_other)",
    "toy_memory_v2_t.version": "toy_memory_v2",
}


def generate(*arguments, rules=RULES, **options):
    write("sdk/include/toy.h", HEADER)
    library = {"header": "toy.h", "options": {"allowlist-type": "[Tt]oy.*"}}
    library["default_rules"] = rules[:2]
    profile = {
        "format": 1,
        "name": "toy",
        "libraries": {"toy": library},
        "default_rules": rules[2:],
    }
    write("toy.json", json.dumps({**profile, "options": {"with-derive-default": True}}))
    return sdkbind("--sdk", "toy.json", "--root", "sdk", *arguments, **options)


def values_in_c():
    lines = "".join(f'printf("%ld\\n", (long)({value}));' for value in FIELDS.values())
    source = f'#include <stdio.h>\n#include "sdk/include/toy.h"\nint main() {{ {lines} }}'
    run("gcc", write("main.c", source))
    return run("./a.out").stdout


def test_rust_starts_with_those_values():
    stderr = generate("-o", "bindings.rs").stderr
    assert "no constant for 1 field, left at zero:\n  ToyUnlisted.kind" in stderr
    reads = [field.replace(".", "::default().", 1) for field in FIELDS]
    assert run_rust("".join(f'println!("{{}}", {read});' for read in reads)) == values_in_c()


def test_a_saved_model_keeps_them():
    generate("-o", "model.json")
    sdkbind("--from", "model.json", "-o", "toy.py")
    reads = [field.replace(".", "().", 1) for field in FIELDS]
    code = "import toy\n" + "".join(f"print(int(toy.{read}))\n" for read in reads)
    assert run(sys.executable, "-c", code).stdout == values_in_c()


def test_a_value_that_does_not_fit_is_an_error():
    rules = [{"types": "toy_params", "fields": {"last": 300}}]
    assert "'300' does not fit 'toy_params.last'" in generate(rules=rules, status=1).stderr
    rules = [{"types": "toy_params", "fields": {"last": 1.5}}]
    assert "must be a whole number" in generate(rules=rules, status=1).stderr
