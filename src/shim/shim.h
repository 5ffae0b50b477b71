// Turns a C++ interface into a shim: one C++ file with a C interface, and the C model of that.
#pragma once

#include "model/api_origin.h"
#include "model/model.h"
#include "pass/roles/rules.h"

typedef struct {
    Arena *arena;
    Api *api;
    Target target;
    const Type *size_type;
} Shim;

// The driver calls these in this order.

// roles.c: says who owns and who keeps what, where the user or the profile does.
void shim_apply_roles(const Shim *shim, RoleRules rules, Diags *diags);
// lifetimes.c: decides what each call keeps, lends and may throw.
void shim_settle_lifetimes(const Shim *shim);
// names.c: names every overload and every symbol, whether or not it turns out to be bound.
void shim_choose_names(const Shim *shim);
// lower.c: lists the calls, and gives each its slots.
void shim_lower(const Shim *shim);
// prune.c: drops the calls that have a problem, and those that need them, and lists the rest.
void shim_prune(const Shim *shim);
// source.c: the C++ that follows the headers and the support code. A recheck has only the
// calls that an earlier check may have passed wrongly.
const char *shim_source(const Shim *shim, bool is_recheck, ShimParts *parts);
// members.c: settles what classes inherit, and which overloads are twins, once none will be
// dropped.
void shim_relate_members(const Shim *shim);
// lower.c
Model *shim_model(const Shim *shim);

// report.c
void shim_report(const Api *api, Diags *diags);
// Returns false if nothing has that name.
bool shim_explain(Buf *out, const Api *api, const char *name);

// items.c: pairs the calls that lend a container's objects with those that replace them.
void shim_place_items(const Shim *shim, ApiCalls calls);

// retention.c: marks the arguments that C++ may keep.
void shim_settle_retention(ApiCall *call);
// The kinds of view, such as VIEW_OF_TEXT, in the type and its items.
unsigned shim_views_in(const ApiType *type);

// prune.c: every call that has been read and not yet dropped.
ApiCalls shim_all_calls(const Shim *shim);
