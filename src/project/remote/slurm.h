// A host's Slurm settings, as options for sbatch and srun.
#pragma once

#include "project/config/config.h"

// Quoted for the shell. `cores` is what the job needs, unless the settings say; or 0.
const char *slurm_options(const SlurmConfig *slurm, unsigned cores, Arena *arena);
// The clusters that the settings send jobs to, between commas; or NULL if they name none.
const char *slurm_clusters(const SlurmConfig *slurm, Arena *arena);
