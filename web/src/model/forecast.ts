// Work and span on another number of cores, by the bounds of docs/profile.md. For the cores that a
// profile was made for, its own figures hold, since they also know its locks and schedules.
import type { Outlook, Profile } from "./board";

interface Shape {
  work: number;
  span: number;
}

/** The most that a greedy scheduler takes. */
export function greedyTime({ work, span }: Shape, cores: number): number {
  return (work - Math.min(span, work)) / cores + Math.min(span, work);
}

function withLocks(profile: Profile, shape: Shape): Shape {
  return { work: shape.work, span: Math.max(shape.span, profile.locked) };
}

export function speedupOn(profile: Profile, cores: number): { least: number; most: number } {
  if (cores === profile.speedup.cores) return profile.speedup;
  const { work, span } = withLocks(profile, profile);
  if (!work) return { least: 1, most: 1 };
  return {
    least: work / greedyTime({ work, span }, cores),
    most: Math.min(cores, work / Math.max(span, 1)),
  };
}

/** How many times as fast the whole program would be after a change. */
export function gainOn(profile: Profile, outlook: Outlook, cores: number): number {
  if (cores === profile.speedup.cores) return outlook.gain;
  const before = greedyTime(withLocks(profile, profile), cores);
  return before / Math.max(greedyTime(withLocks(profile, outlook), cores), 1);
}
