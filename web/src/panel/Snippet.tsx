// A few lines of source around a place, as the tool saw them.
import type { JSX } from "preact";
import { type Place, type Result, sourceOf } from "../model/board";
import { offsetOf, splitLines } from "../model/lines";
import type { Origin } from "./parts";

const split = new WeakMap<Result, Map<string | null, string[]>>();

/** Empty if the result lacks that file. */
export function linesOf(result: Result, file: string | null): string[] {
  const files = split.get(result) ?? new Map<string | null, string[]>();
  const source = sourceOf(result, file);
  const lines = files.get(file) ?? (source === undefined ? [] : splitLines(source));
  split.set(result, files.set(file, lines));
  return lines;
}

function Marked({
  text,
  place,
  indent,
}: {
  text: string;
  place: Place;
  indent: number;
}): JSX.Element {
  const from = Math.max(indent, offsetOf(text, place.from ?? 0));
  const to = Math.max(from, offsetOf(text, place.to ?? 0));
  return (
    <code>
      {text.slice(indent, from)}
      <mark>{text.slice(from, to)}</mark>
      {text.slice(to)}
    </code>
  );
}

export function Snippet(props: {
  origin: Origin;
  result: Result;
  place: Place;
  around: number;
}): JSX.Element | null {
  const { origin, place, around } = props;
  const first = Math.max(1, place.line - around);
  const lines = place.line
    ? linesOf(props.result, place.file).slice(first - 1, place.line + around)
    : [];
  if (!lines.length) return null;
  const indent = Math.min(
    ...lines.map((line) => (line.trim() ? line.search(/\S/) : Infinity)),
    200,
  );
  return (
    <div class="snippet" onClick={() => origin.host.jump(origin.tool, place)}>
      {lines.map((text, offset) => (
        <div key={offset} class={first + offset === place.line ? "own" : ""}>
          <span class="number">{first + offset}</span>
          {first + offset === place.line ? (
            <Marked text={text} place={place} indent={indent} />
          ) : (
            <code>{text.slice(indent)}</code>
          )}
        </div>
      ))}
    </div>
  );
}
