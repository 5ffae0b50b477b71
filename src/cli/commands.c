#include "cli/commands.h"

const Command *const commands[] = {
    &generate_command, &link_command, &doctor_command, &explain_command,
    &verify_command,   &diff_command, &bundle_command, NULL};
