// What a profile says beyond work and span: memory, and the ranks of an MPI run.
import type { Advice, Place, Profile, Site } from "../../model/board";

interface Limits {
  memory_bound?: Place | null;
}

export interface Rank {
  rank: number;
  work: number;
  span: number;
  parallelism: number;
}

/** The loop, probably bound by memory, that may take a predicted gain away. */
export function memoryLimit(part: Profile | Site | Advice): Place | null {
  return (part as Limits).memory_bound ?? null;
}

/** Empty unless there are several. The profile's own figures are those of rank `shown`. */
export function ranksOf(profile: Profile): { shown?: number; all: Rank[] } {
  const { rank, ranks } = profile as { rank?: number; ranks?: Rank[] };
  return ranks ? { shown: rank ?? 0, all: ranks } : { all: [] };
}
