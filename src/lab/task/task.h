// A task: all variants, interleaved, on one dataset and number of workers. It is carried out on its
// host by this same executable, started in the project's root as
//
//     heddle __lab BATCH INDEX [--tethered]
//
// BATCH is a folder with `plan.json`, whose "tasks" the index picks from. Records are lines of
// JSON, which go to BATCH/INDEX.jsonl. If it is tethered they go to standard output too, and it
// ends with its standard input. Each has the "task", and an "event":
//
//     stage    what it is doing, as "text"
//     setup    a variant as it was built and run (facts.h), before the runs that name its "key"
//     run      one run, with its "timings"
//     trouble  a variant's "failure"
//     done     the last, with "warnings"
#pragma once

#define TASK_COMMAND "__lab"

// `arguments` are those after __lab.
int task_main(int count, char **arguments);
