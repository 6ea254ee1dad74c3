// Hands the command line to a subcommand. A build starts `heddle cc` thousands of times, so
// nothing is set up here.
#include "cli/command.h"
#include "lab/task/task.h"
#include "project/keeper.h"
#include "project/mirror/compile.h"
#include "project/remote/usher.h"
#include "trace/record/plan.h"
#include "watch/engine.h"

#include <stdio.h>
#include <string.h>

int main(int count, char **arguments) {
    if (count < 2) {
        help_command.run(0, NULL);
        return STATUS_USAGE;
    }
    const char *name = arguments[1];
    if (strcmp(name, KEEPER_COMMAND) == 0)
        return keeper_main(count - 2, arguments + 2);
    if (strcmp(name, COMPILE_COMMAND) == 0)
        return compile_main(count - 2, arguments + 2);
    if (strcmp(name, RECORD_COMMAND) == 0)
        return record_main(count - 2, arguments + 2);
    if (strcmp(name, ENGINE_COMMAND) == 0)
        return engine_main(count - 2, arguments + 2);
    if (strcmp(name, USHER_COMMAND) == 0)
        return usher_main(arguments + 2);
    if (strcmp(name, TASK_COMMAND) == 0)
        return task_main(count - 2, arguments + 2);
    if (strcmp(name, "--version") == 0) {
        puts("heddle " HEDDLE_VERSION);
        return command_finish(STATUS_CLEAN);
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0)
        name = help_command.name;
    const Command *command = command_find(name);
    return command ? command->run(count - 2, arguments + 2) : STATUS_USAGE;
}
