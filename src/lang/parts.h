// A package's bindings, split by library. A library that is released apart from its SDK has
// versions of its own, which are chosen apart from the SDK's.
//
// Say that the models are (foo 1, net 8) and (foo 2, net 9). The part for net then has four
// versions, one for each pair of features. Under foo-1 and net-9, it is what the second model
// has of net, and the names that it uses from other parts mean what the first model has.
#pragma once

#include "pass/plan.h"

typedef struct ProjectPart ProjectPart;

// One part, for one version of the SDK and one of its own, on one target.
typedef struct {
    const Plan *plan;        // whose declarations it has, if part_holds() them
    const char *feature;     // the SDK's, as in VersionPlan
    const char *own_feature; // such as "net-90100"; "" if the part follows the SDK's version
    const Plan *beside;      // the plan of the parts that follow the SDK; often `plan` itself
    const ProjectPart *part;
    const ProjectPart *const *holders; // by Decl.index
} PartVersion;

struct ProjectPart {
    const char *library; // as in Plan.loading; NULL for what belongs to no one library
    const char *name;    // the same as an identifier, which differs from the others in any case
    // The libraries of one series share their features. NULL if the part follows the SDK's version.
    const char *series;
    // By the SDK's version, then the target, then its own, each oldest first. A pair of features
    // that cannot go together is left out, and so is an SDK's version that lacks the library.
    LIST(PartVersion) versions;
};

// The first is the one with no library. It is the only one if there is nothing to split.
typedef LIST(ProjectPart *) ProjectParts;

// `models` are oldest first. Without `takes_library_versions`, every part follows the SDK.
ProjectParts parts_split(VersionPlans models, bool takes_library_versions, Diags *diags);
// The newest of the models for each version of the SDK on each target.
VersionPlans parts_sdk_versions(Arena *arena, VersionPlans models);

static inline bool part_holds(const PartVersion *version, const Decl *decl)
{
    return version->holders[decl->index] == version->part;
}

// The features that choose among the part's own versions, oldest first.
Strings part_features(Arena *arena, const ProjectPart *part);
// What the model says of the part's library. NULL if it does not have it.
const Loadable *part_library(const ProjectPart *part, const Plan *plan);
// The files that the library opens: its own as its version has them, and the SDK's as the SDK
// beside it has them.
Strings part_opens(Arena *arena, const PartVersion *version);
// Such as "foo-2010", or "foo" if the number is zero.
const char *feature_name(Arena *arena, const char *name, unsigned number);
