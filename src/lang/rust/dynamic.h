// Functions and variables that are looked up at run time instead of linked.
#pragma once

#include "lang/rust/emitter.h"

// --dynamic: items with the signatures of the linked form, and the loader behind them.
void rust_lazy_items(Emitter *e);

// --dynamic-loading: bindgen's struct of pointers, on the libloading crate.
void rust_library_struct(Emitter *e);

// A copy whose parameters have names that a function's body can bind.
Signature rust_signature_to_define(const Emitter *e, const Signature *signature);
// "(a, b)", for a signature from rust_signature_to_define.
const char *rust_arguments(const Emitter *e, const Signature *signature);
