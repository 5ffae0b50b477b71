// Copies the libraries that binaries need into one folder, and makes everything load from there.
#pragma once

#include "bundle/plan.h"

// Reports its failure, and then has changed nothing.
bool bundle(const BundleRequest *request, Diags *diags);
