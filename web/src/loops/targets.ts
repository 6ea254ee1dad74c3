// The nests of a file that can be chosen: each alone, and each run of neighbours as one.
import type { NestEntry, Source } from "./engine";

export interface Target {
  /** It stays the same while lines move. */
  key: string;
  title: string;
  nest: NestEntry;
  /** Of the last nest, if there are several. */
  lastLine?: number;
}

function runsOf(nests: NestEntry[], text: string): NestEntry[][] {
  const lines = text.split("\n");
  const runs: NestEntry[][] = [];
  for (const nest of nests.filter(({ obstacle }) => !obstacle)) {
    const before = runs.at(-1)?.at(-1);
    const between = lines.slice(before?.last_line, nest.line - 1).join("\n");
    const follows =
      before &&
      before.last_line < nest.line &&
      !between.replace(/\/\/.*|\/\*[^]*?\*\//g, "").trim();
    if (follows) runs.at(-1)?.push(nest);
    else runs.push([nest]);
  }
  return runs.filter((run) => run.length > 1);
}

export function targetsOf(nests: NestEntry[], { path, text }: Source): Target[] {
  const alone = nests.map((nest) => ({
    key: `${path} ${nest.function} ${nests.filter((each) => each.function === nest.function).indexOf(nest)}`,
    title: `${nest.function}, line ${nest.line}${nest.obstacle ? " (no model)" : ""}`,
    nest,
  }));
  const together = runsOf(nests, text).flatMap((run) => {
    const [first, lastLine] = [alone.find(({ nest }) => nest === run[0]), run.at(-1)?.last_line];
    return first
      ? {
          ...first,
          key: `${first.key}+`,
          title: `${first.nest.function}, lines ${first.nest.line} to ${lastLine} as one`,
          lastLine,
        }
      : [];
  });
  return [...alone, ...together].sort((one, other) => one.nest.line - other.nest.line);
}

export function holdsLine({ nest, lastLine }: Target, line: number): boolean {
  return line >= nest.line && line <= (lastLine ?? nest.last_line);
}
