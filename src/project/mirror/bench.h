// What a trial has in a project: its recipe, and the mirror in which it now works.
#pragma once

#include "project/mirror/mirror.h"
#include "project/workshop.h"

typedef struct {
    Trial *trial;
    const Config *config;
    const ToolConfig *tool;
    const Recipe *recipe;
    const char *target; // whose recipe that is; or NULL
    Arena *arena;
    Mirror instrumented, plain, *mirror;
    Suppressions suppressions; // the config's, for the mirror's files
    const char *command;       // that runs the program
    int input;                 // of the run in progress, or -1
    bool left_running;         // the last run ended before a process that it started
} Bench;

// That runs the program; NULL after a failure. The target's arguments take the place of those in
// the file. (workshop.c)
const char *mirror_choose_command(Bench *bench);

// Has the bench work on one of its trial's cases. Does nothing for NULL. (workshop.c)
void bench_take_case(Bench *bench, const Case *each);

// The shell's scripts. (script.c)

// Runs `setup`, keeps the environment that it leaves, and builds.
bool script_prepare_build(Bench *bench, JobOptions *job);
// Runs the program in that environment.
void script_prepare_run(Bench *bench, JobOptions *job);
bool script_got_past_setup(Bench *bench);

// Makes a folder of links that stand in for the compilers. Returns its path, or NULL. (compilers.c)
const char *compilers_make_folder(Bench *bench);
// What to add to MAKEFLAGS if the makefile names a compiler by its path; else an empty string.
const char *compilers_override_makefile(Bench *bench);

// The commands for `sources`, or NULL after a failure. (sources.c)
const char *sources_build_command(Bench *bench);
const char *sources_run_command(Bench *bench, const char *arguments);

// These add the line of heddle.yaml and the likely cure to a trial's failure. (blame.c)
Place blame_place_of_run(const Recipe *recipe);
// Fails, and returns true, if `setup` left with status 0 before the build.
bool blame_early_exit(Bench *bench);
void blame_build(Bench *bench, Ending end);
void blame_run(Bench *bench);
void blame_result(Bench *bench);
// For a file that the recipe names under `key`, and the mirror lacks. Returns false.
bool blame_missing_file(Bench *bench, const char *key, Setting file);

// Warns of what went unchecked, in the last run's result. (doubts.c)
void doubts_add(Bench *bench);
// NULL if the build kept no library of the user's.
const char *doubts_describe_unbuilt_library(Bench *bench);

// Fails if a command, or a script that it names, leads back to the user's folder. (commands.c)
bool commands_stay_in_mirror(Bench *bench);
// Whether the command does, or a script that it names. The path starts with a dot.
bool commands_name_file(Bench *bench, const char *command, const char *path);
// The first line that matches, in the wanted files that are not ignored; no file if there is none.
Place commands_search_files(Bench *bench, bool (*is_wanted)(const char *), const char *pattern);
