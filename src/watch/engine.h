// The engine runs a project's tools whenever its files change, and shows the results on its board.
// It is this same executable, started by the first face as
//
//     heddle __engine ROOT
//
// and it ends when the last face has gone, or has left it idle for long (see vigil.h). Each run is
// a process of its own, so nothing that a program or a tool does can stall the engine or make it
// grow.
#pragma once

#define ENGINE_COMMAND "__engine"

// `arguments` are those after __engine.
int engine_main(int count, char **arguments);
