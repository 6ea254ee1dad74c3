// The raw records of a run, added to the file that HEDDLE_RECORDS names. One line is one record: a
// word, then numbers and strings, each after a space. A string is its length, a colon and its
// bytes.
//
//     heddle-profile VERSION          when the process starts; the rest follows when it ends
//     stopped FILE LINE               a signal ended it there
//     threads                         it ran threads that were not followed, and has no figures
//     unfollowed FEATURE              it did this, and its figures mean nothing
//     call|spawn|loop|parallel|region FILE LINE FUNCTION CALLEE ADDRESS LEDGER LEDGER LEDGER
//         ITERATIONS TASKS HEAVIEST MEAN TIMED IS_UNCOUNTED
//     openmp CONSTRUCT THREADS DELAY  about the site before
//     barrier WAIT                    the same: the time that its barrier alone costs
//     schedules THREADS IDLE DELAY    as in profiler.h. A negative delay is given modulo 2^64
//     lock FILE LINE COUNT HELD
//     piece FILE LINE ADDRESS BLOCK INSTRUCTIONS RUNS RUNS_ON_SPAN FORKS
//     streams COUNT BYTES             about the piece before, as in counted.h
//     resident BYTES                  the most memory that the process held
//     edge BLOCK ADDRESS              from a block that ran, to code that may have
//     program EXECUTABLE IN_TIME WORK SPAN BURDENED_SPAN LOCAL_WORK LOCAL_SPAN LOCKED LOCK_DELAY
//
// A rank of an MPI program has a file of its own: see events/rank.h.
//
// `program` is always the last. The ledgers are in the order of account.h's Nesting. Each is COUNT
// WORK SPAN LOCAL_WORK LOCAL_SPAN, twice: over all invocations, and over those on the critical
// path. A block is known by the address of its count of runs.
//
// An address is as the linker gave it in the executable; 0 for an event, or in a shared library.
#pragma once

void records_begin(void);
void records_end(void);
// Safe in a signal handler.
void records_stop(const char *file, unsigned line);
void records_refuse(const char *feature);
