// The nest's code, new or as written or the difference, with each statement in its colour.
import { diffArrays } from "diff";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { statementColor } from "../charts/colors";
import { Choice, sentence } from "../panel/parts";
import type { Listing, Picture, Range } from "./engine";

const views = ["New", "Original", "Difference"] as const;

interface Row {
  text: string;
  /** Its offset in the source, if it is a line of that. */
  from?: number;
  statement?: number;
  sign?: "+" | "−" | " ";
}

function rowsOf({ text, lines }: Listing, start?: number): Row[] {
  const statements = new Map(lines);
  let length = 0;
  return text
    .trimEnd()
    .split("\n")
    .map((line, index) => {
      length += line.length + 1;
      return {
        text: line.trimEnd(),
        from: start === undefined ? undefined : start + length - line.length - 1,
        statement: statements.get(index),
      };
    });
}

function difference(old: Row[], now: Row[]): Row[] {
  const parts = diffArrays(old, now, {
    comparator: (one, other) => one.text.trim() === other.text.trim(),
  });
  return parts.flatMap(({ value, added, removed }) =>
    value.map((row): Row => ({ ...row, sign: added ? "+" : removed ? "−" : " " })),
  );
}

function marked({ text, from }: Row, lit: Range[]): ComponentChildren {
  if (from === undefined) return text;
  const parts: ComponentChildren[] = [];
  let at = 0;
  for (const range of lit.toSorted((one, other) => one.from - other.from)) {
    if (range.from - from < at || range.from - from >= text.length) continue;
    parts.push(
      text.slice(at, range.from - from),
      <mark>{text.slice(range.from - from, (at = range.to - from))}</mark>,
    );
  }
  return [...parts, text.slice(at)];
}

export function CodeView({ picture, lit }: { picture: Picture; lit: Range[] }): JSX.Element {
  const [view, setView] = useState<(typeof views)[number]>("New");
  const old = rowsOf(picture.original, picture.original.from);
  const now = picture.code && rowsOf(picture.code);
  const rows = !now || view === "Original" ? old : view === "New" ? now : difference(old, now);
  return (
    <section class="code-view">
      <div class="controls">
        <h4>Code</h4>
        <Choice label="Which code" options={views} value={view} onChange={setView} />
        {!now && (
          <span class="faint">
            {sentence(picture.unwritable ?? "an order that is not legal has no code")}. This is the
            original.
          </span>
        )}
      </div>
      <pre aria-label="Code" tabIndex={0}>
        {rows.map((row, index) => (
          <div
            key={index}
            class={`${row.statement ? "statement" : ""} ${row.sign === "+" ? "added" : row.sign === "−" ? "removed" : ""}`}
            style={row.statement ? { "--statement": statementColor(row.statement) } : {}}
          >
            <span class="margin">
              {row.sign} {row.statement && `S${row.statement}`}
            </span>
            {marked(row, lit)}
          </div>
        ))}
      </pre>
    </section>
  );
}
