// The #[cfg] conditions that tell the versions and targets of a merged file apart.
#pragma once

#include "pass/plan.h"

// What a condition can ask about, in the order in which it does.
typedef enum {
    CFG_OWN_FEATURE, // the version of a library that is released apart from the SDK
    CFG_FEATURE,
    CFG_OS,
    CFG_ARCH,
    CFG_ENV,
    CFG_ABI,
    CFG_POINTER_WIDTH,
    CFG_ENDIAN,
    CFG_KEY_COUNT
} CfgKey;

// One version on one target.
typedef struct {
    const char *values[CFG_KEY_COUNT];
    const char *triple;
} CfgVariant;

typedef LIST(const CfgVariant *) CfgVariants;

// The value for CFG_OS is "" if we do not know Rust's name for the target's system.
const CfgVariant *rust_cfg_variant(Arena *arena, const VersionPlan *version,
                                   const char *own_feature);
const char *rust_cfg_name(CfgKey key);
// Such as `target_os = "linux"`.
const char *rust_cfg_test(Arena *arena, CfgKey key, const char *value);
const char *rust_cfg_any(Arena *arena, Strings conditions);
// Holds for the variant's target and for no other.
const char *rust_cfg_target(Arena *arena, const CfgVariant *variant);
// Alternatives that hold for `some` and for none of the rest of `all`. There are none if `some` is
// all of them.
Strings rust_cfg_choosing(Arena *arena, CfgVariants some, CfgVariants all);
