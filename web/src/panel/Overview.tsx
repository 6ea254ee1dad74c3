// The files and functions that have races. Choosing one shows only its races.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { RaceData } from "../model/board";
import { plural } from "../model/format";

const MOST_FILES = 6;
const MOST_FUNCTIONS = 8;

type Races = NonNullable<RaceData["races"]>;

/** A file, and perhaps one of its functions. */
export interface Scope {
  file: string;
  function?: string;
}

export function isInScope(race: Races[number] | undefined, scope: Scope): boolean {
  return !!race?.accesses.some(
    (access) =>
      access.file === scope.file && (scope.function ?? access.function) === access.function,
  );
}

/** How many races have each value of a key, most first. */
function tally(races: Races, keys: (race: Races[number]) => string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const race of races)
    for (const key of new Set(keys(race))) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

export function Overview(props: {
  races: Races;
  scope?: Scope;
  onScope: (scope?: Scope) => void;
}): JSX.Element {
  const { races, scope } = props;
  const files = useMemo(
    () => tally(races, (race) => race.accesses.flatMap(({ file }) => file ?? [])),
    [races],
  );
  const chip = (own: Scope, count: number): JSX.Element => {
    const isChosen = scope?.file === own.file && scope.function === own.function;
    return (
      <button
        key={own.function ?? ""}
        class={own.function ? "chip" : "chip file"}
        aria-pressed={isChosen}
        title={`Show only ${count === 1 ? "its race" : `its ${count} races`}`}
        onClick={() => props.onScope(isChosen ? undefined : own)}
      >
        {own.function ? `${own.function}()` : own.file} <b>{count}</b>
      </button>
    );
  };
  return (
    <section class="overview" aria-label="Files and functions with races">
      {files.slice(0, MOST_FILES).map(([file, count]) => {
        const functions = tally(races, (race) =>
          race.accesses.flatMap((at) => (at.file === file ? at.function : [])),
        );
        return (
          <div key={file}>
            {chip({ file }, count)}
            {functions
              .slice(0, MOST_FUNCTIONS)
              .map(([name, own]) => chip({ file, function: name }, own))}
            {functions.length > MOST_FUNCTIONS && (
              <span class="faint">and {functions.length - MOST_FUNCTIONS} more</span>
            )}
          </div>
        );
      })}
      {files.length > MOST_FILES && (
        <span class="faint">and {plural(files.length - MOST_FILES, "more file")}</span>
      )}
    </section>
  );
}
