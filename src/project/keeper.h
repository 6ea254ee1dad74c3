// The keeper is a process that stands between Heddle and a command, and sees that nothing which the
// command starts outlives it, or outlives Heddle. It also watches time and memory, so those limits
// hold while Heddle is suspended. It is this same executable, started as
//
//     heddle __keeper SPOOL FILE NAME ARGUMENTS...
//
// It runs FILE under the name NAME. Unless SPOOL is empty, standard input goes through replay.h.
// It reads a Limits from the control socket first, and writes an Ending there last. When Heddle's
// end of the socket is shut, for whatever reason, it stops the command.
#pragma once

#define KEEPER_COMMAND "__keeper"

// Descriptors that the keeper is started with, and that the command does not get.
enum {
    KEEPER_CONTROL = 3,
    KEEPER_LEASE = 4, // of the private folder
    KEEPER_LOCK = 5,  // of the mirror, if any
};

// `arguments` are those after __keeper.
int keeper_main(int count, char **arguments);
