// Asks the linker which symbols the libraries export. Nothing is loaded, so it needs no driver.
#pragma once

#include "model/model.h"
#include "verify/compiler.h"

// Finds which of the functions and variables do not link to `libraries`, which are the linker's
// arguments. Reports a link that fails for another reason.
bool exports_find_missing(const Compiler *compiler, const Target *target, Strings libraries,
                          Decls symbols, Decls *missing);
