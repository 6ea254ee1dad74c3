// An interval's source as one variant built it, with the compiler's remarks at their lines.
import type { JSX } from "preact";
import { placeName } from "../model/format";
import { splitLines } from "../model/lines";
import { Sign } from "../panel/parts";
import type { Detail, LabHost } from "./data";

const MOST_LINES = 400;

/** Where the interval is, and in a word what the compiler did to it. */
export function Origin({ host, detail }: { host: LabHost; detail: Detail }): JSX.Element {
  const place = { file: detail.file, line: detail.line ?? 0 };
  const remarks = detail.remarks ?? [];
  const hasVectors = remarks.some((remark) => remark.vectorized);
  return (
    <p class="origin">
      <button
        class="place"
        title={`Go to ${placeName(place)}`}
        onClick={() => host.jump(place, detail.source ?? "")}
      >
        {placeName(place)}
      </button>
      <span class={`judgement ${hasVectors ? "good" : "idle"}`}>
        {hasVectors
          ? "has vector code"
          : remarks.length
            ? "not vectorised"
            : "the compiler said nothing of vectors"}
      </span>
    </p>
  );
}

/** A pragma above a loop is not part of it, but is often all that differs between variants. */
function firstLineOf(lines: string[], line: number): number {
  while (/^\s*#\s*pragma\b/.test(lines[line - 2] ?? "")) line--;
  return line;
}

export function linesOf({ source, line, end_line }: Detail): { first: number; lines: string[] } {
  if (!source || !line) return { first: 0, lines: [] };
  const all = splitLines(source);
  const first = firstLineOf(all, line);
  return {
    first,
    lines: all.slice(first - 1, end_line ?? line).map((text) => text.replaceAll("\t", "    ")),
  };
}

/** `changed` has the offsets, among the interval's lines, of those to be marked. */
export function Listing(props: { detail: Detail; changed?: Set<number> }): JSX.Element {
  const { first, lines } = linesOf(props.detail);
  const remarks = props.detail.remarks ?? [];
  const shown = lines.slice(0, MOST_LINES);
  const indent = Math.min(
    ...shown.map((line) => /^\s*(?=[^\s#])/.exec(line)?.[0].length ?? Infinity),
  );
  const remarksAt = (isHere: (line: number) => boolean): JSX.Element[] =>
    remarks
      .filter(({ line }) => isHere(line))
      .map(({ vectorized, text }, index) => (
        <p key={index} class={`remark ${vectorized ? "good" : "idle"}`}>
          <Sign tone={vectorized ? "good" : "idle"} />
          {text}
        </p>
      ));
  return (
    <div class="listing" role="group" aria-label="Source" tabIndex={0}>
      {shown.map((text, offset) => (
        <div key={offset} class={props.changed?.has(offset) ? "changed" : ""}>
          <span class="number">{first + offset}</span>
          <code style={{ "--indent": `${Math.max(0, text.search(/\S/) - indent)}ch` }}>
            {text.trim()}
          </code>
          {remarksAt((line) => line === first + offset)}
        </div>
      ))}
      {(!lines.length || lines.length > shown.length) && (
        <div>
          <p class="remark">
            {lines.length ? "The editor has the rest." : "Its text was not recorded."}
          </p>
          {remarksAt((line) => line >= first + shown.length)}
        </div>
      )}
    </div>
  );
}
