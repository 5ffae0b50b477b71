// Decides whether a call from the language puts each argument where C expects it.
#pragma once

#include "pass/plan.h"

// Why a function of this type cannot be called correctly, if there is a reason.
Problem abi_problem(const Plan *plan, const Signature *signature);

// Makes padding out of floats where bytes would move a record into integer registers.
void abi_choose_padding(const Plan *plan, const Decl *record, Layout *layout);
