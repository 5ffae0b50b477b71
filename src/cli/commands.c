#include "cli/commands.h"

#ifdef ONLY_FOR_CARGO
const Command *const commands[] = {&generate_command, &link_command, NULL};
#else
const Command *const commands[] = {
    &generate_command, &link_command, &doctor_command, &explain_command,
    &verify_command,   &diff_command, &bundle_command, NULL};
#endif
