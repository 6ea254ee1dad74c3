// Each nest's script. It follows its nest through edits, and outlasts the tab and a reload.
import type { Source } from "./engine";
import type { Target } from "./targets";
import { Work } from "./work";

const STORAGE_KEY = "heddle-loop-scripts";

/** A nest as it was last seen. */
interface Sighting {
  path: string;
  /** Its function, and whether it is several loops as one. */
  home: string;
  text: string;
  title: string;
  /** The script in its comment. */
  seed: string;
}

interface Entry extends Sighting {
  work: Work;
  /** The script is not about the loops that it made, but is again if they are undone. */
  isApplied?: boolean;
}

type Stored = Omit<Entry, "work"> & { script: string };

function load(): Entry[] {
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]") as Stored[];
    return stored.map(({ script, ...entry }) => ({ ...entry, work: new Work(script) }));
  } catch {
    return [];
  }
}

function store(): void {
  const stored = entries.flatMap(({ work: { script }, ...entry }): Stored[] =>
    script ? [{ ...entry, script }] : [],
  );
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
  } catch {
    // A page opened from a file may have no storage.
  }
}

let entries = load();
addEventListener("pagehide", store);

function sharedEnds(one: string, other: string): number {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one[head] === other[head]) head++;
  while (head + tail < most && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return (head + tail) / Math.max(one.length, other.length);
}

/** Zero if they cannot be the same nest. */
function likeness(entry: Entry, seen: Sighting): number {
  if (entry.path !== seen.path) return 0;
  if (entry.text === seen.text) return entry.home === seen.home ? 3 : 2;
  return entry.home === seen.home && !entry.isApplied ? sharedEnds(entry.text, seen.text) : 0;
}

function pairUp(sightings: Sighting[]): Map<Sighting, Entry> {
  const pairs = sightings.flatMap((seen) =>
    entries.flatMap((entry) => {
      const score = likeness(entry, seen);
      return score ? { seen, entry, score } : [];
    }),
  );
  const found = new Map<Sighting, Entry>();
  const taken = new Set<Entry>();
  for (const { seen, entry } of pairs.sort((one, other) => other.score - one.score)) {
    if (found.has(seen) || taken.has(entry)) continue;
    found.set(seen, entry);
    taken.add(entry);
  }
  return found;
}

/** A script that is still its comment's follows that. */
function renew(entry: Entry | undefined, seen: Sighting): Entry {
  if (entry && entry.seed !== seen.seed && entry.work.script === entry.seed)
    entry.work.replace(seen.seed);
  return { ...seen, work: entry?.work ?? new Work(seen.seed) };
}

/** Takes note of a file's nests as they now are, and gives the work on each, in order. */
export function worksFor(targets: Target[], { path, text }: Source): Work[] {
  const lines = text.split("\n");
  const sightings = targets.map(({ title, nest, lastLine }) => ({
    path,
    title,
    home: `${nest.function}${lastLine ? "+" : ""}`,
    text: lines.slice(nest.line - 1, lastLine ?? nest.last_line).join("\n"),
    seed: nest.script.trim().replace(/^[ \t]+|\r/gm, ""),
  }));
  const found = pairUp(sightings);
  const present = sightings.map((seen) => renew(found.get(seen), seen));
  const taken = new Set(found.values());
  const absent = entries.filter(
    (entry) => !taken.has(entry) && (entry.path !== path || entry.work.script),
  );
  entries = [...present, ...absent];
  return present.map(({ work }) => work);
}

export function markApplied(work: Work): void {
  for (const entry of entries) entry.isApplied ||= entry.work === work;
}

/** With their names, for use on this nest. */
export function otherScripts(work: Work): [string, string][] {
  return entries
    .filter((entry) => entry.work !== work && entry.work.script)
    .map((entry) => [`${entry.title}${entry.isApplied ? " (applied)" : ""}`, entry.work.script]);
}
