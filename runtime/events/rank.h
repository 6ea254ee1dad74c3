// Under mpirun or srun, each rank has records of its own. Ranks on two nodes may have the same
// process number, and NFS does not keep their appends apart.
#pragma once

#include <stdlib.h>
#include <string.h>

#define RANK_SUFFIX "-rank"

// Adds the suffix and the rank to a path, if this process has a rank and the path has room.
static inline void rank_add_suffix(char *path, size_t size) {
    const char *rank = getenv("OMPI_COMM_WORLD_RANK") ?: getenv("PMI_RANK") ?: getenv("PMIX_RANK") ?: getenv("SLURM_PROCID");
    size_t length = strlen(path);
    if (!rank || !*rank || length + sizeof RANK_SUFFIX + strlen(rank) > size)
        return;
    for (const char *at = RANK_SUFFIX; *at; at++)
        path[length++] = *at;
    while (*rank >= '0' && *rank <= '9')
        path[length++] = *rank++;
    path[length] = 0;
}
