// The subcommands. Each is a file here that defines a Command, and a row in command.c.
#pragma once

#include "project/failure.h"

typedef struct {
    const char *name;
    const char *usage;                         // what follows the name
    const char *summary;                       // one line, for the list of commands
    const char *description;                   // whole lines, for its own help
    void (*print_more_help)(const char *name); // or NULL
    // `arguments` are those after the name.
    int (*run)(int count, char **arguments);
} Command;

extern const Command cc_command, cxx_command, fc_command, check_command, race_command,
    memory_command, profile_command, scale_command, trace_command, init_command, watch_command,
    lsp_command, loops_command, baseline_command, grade_command, lab_command, sync_command,
    open_command, report_command, run_command, pause_command, resume_command, clean_command,
    trust_command, doctor_command, help_command;

// In the order of the help, ending in NULL.
extern const Command *const commands[];

// Returns NULL, having said so and what may have been meant, if there is no such command.
const Command *command_find(const char *name);
void command_print_help(const Command *command);
// Returns `status`, or STATUS_USAGE if what was printed on standard output did not get there.
int command_finish(int status);
// Frees the document.
void command_print_json(json_t *document);
// Prints a failure, if there is one.
void command_print_failure(const Failure *failure);
// The same, and frees it. Returns the status for it.
Status command_report_failure(Failure *failure);
// If one were closed, the next file that we opened would take its number and be used in its place.
void command_open_standard_descriptors(void);

// A word that a command takes, for one that takes nothing else.
typedef struct {
    const char *word;
    bool *given;
} Flag;

// `flags` ends in a zeroed row. Returns false if the command is to end with `status`, after its
// help or a complaint.
bool command_read_flags(const Command *command, int count, char **arguments, const Flag *flags,
                        int *status);
