// The lines of the chosen finding, lit and joined by a bracket; and the flash of a jump.
import { type Extension, type Line, RangeSet, type StateEffect } from "@codemirror/state";
import { Decoration, EditorView, type GutterMarker, gutter } from "@codemirror/view";
import { Marker, element, layer } from "./layers";

const FLASH_MS = 1200;

const lit = layer<Decoration>();
const flashed = layer<Decoration>();
const accesses = layer<Decoration>();
let flashes = 0;

function joint(...arms: string[]): GutterMarker {
  return new Marker(() => element(`joint ${arms.join(" ")}`));
}

const joints = {
  through: joint("up", "down"),
  first: joint("down", "in"),
  last: joint("up", "in"),
  middle: joint("up", "down", "in"),
  only: joint("in"),
};

function litStarts(view: EditorView): number[] {
  const starts: number[] = [];
  for (const cursor = view.state.field(lit.field).iter(); cursor.value; cursor.next())
    starts.push(cursor.from);
  return starts;
}

function jointAt(view: EditorView, start: number): GutterMarker | null {
  const starts = litStarts(view);
  const above = starts.some((each) => each < start);
  const below = starts.some((each) => each > start);
  if (!starts.includes(start)) return above && below ? joints.through : null;
  return above ? (below ? joints.middle : joints.last) : below ? joints.first : joints.only;
}

export const lights: Extension = [
  lit.field,
  flashed.field,
  accesses.field,
  EditorView.decorations.from(accesses.field),
  EditorView.decorations.from(lit.field),
  EditorView.decorations.from(flashed.field),
  gutter({
    class: "join-gutter",
    lineMarker: (view, line) => jointAt(view, line.from),
    lineMarkerChange: (update) =>
      update.state.field(lit.field) !== update.startState.field(lit.field),
  }),
];

export function lightLines(lines: Line[]): StateEffect<unknown> {
  const starts = [...new Set(lines.map((line) => line.from))];
  const ranges = starts.map((start) => Decoration.line({ class: "lit" }).range(start));
  return lit.set.of(RangeSet.of(ranges, true));
}

export function lightAccesses(view: EditorView, ranges: { from: number; to: number }[]): void {
  const within = ranges.filter(({ from, to }) => from < to && to <= view.state.doc.length);
  const marks = within.map(({ from, to }) => Decoration.mark({ class: "access" }).range(from, to));
  const reveal = within.slice(0, 1).map(({ from }) => EditorView.scrollIntoView(from));
  view.dispatch({ effects: [accesses.set.of(RangeSet.of(marks, true)), ...reveal] });
}

/** It shows even if the line was in view already. Two names take turns, to restart it. */
export function flashLine(view: EditorView, line: Line): void {
  const number = ++flashes;
  const flash = Decoration.line({ class: `flash flash-${number % 2}` }).range(line.from);
  view.dispatch({ effects: flashed.set.of(RangeSet.of(flash)) });
  setTimeout(() => {
    if (number === flashes) view.dispatch({ effects: flashed.set.of(Decoration.none) });
  }, FLASH_MS);
}
