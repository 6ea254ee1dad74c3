// Finds the tools' places in a text that may have been edited since they ran.
import type { Line, Text } from "@codemirror/state";
import { type Board, type Place, type Result, resultOf, sourceOf } from "../../model/board";
import { type LineMap, mapLines, offsetOf, splitLines } from "../../model/lines";
import { clamp } from "../../model/numbers";

export interface Found {
  line: Line;
  /** The line is as the tool saw it. */
  same: boolean;
  /** Offsets in the text: the place's own, or else all of the line's code. */
  from: number;
  to: number;
}

export type Locator = (tool: string, place: Place) => Found;

function mapTo(doc: Text, source: string | undefined): LineMap {
  if (source === undefined) return (line) => ({ line: clamp(line, 1, doc.lines), same: false });
  const lines = Array.from(doc.iterLines(), (line) =>
    line.endsWith("\r") ? line.slice(0, -1) : line,
  );
  return mapLines(splitLines(source), lines);
}

const maps = new WeakMap<Result, { doc: Text; map: LineMap }>();

function mapFor(result: Result | undefined, file: string, doc: Text): LineMap {
  const known = result && maps.get(result);
  const map = known?.doc === doc ? known.map : mapTo(doc, sourceOf(result, file));
  if (result && known?.doc !== doc) maps.set(result, { doc, map });
  return map;
}

export function locator(board: Board, file: string, doc: Text): Locator {
  return (tool, place) => {
    const map = mapFor(resultOf(board, tool), file, doc);
    const { line: number, same } = map(place.line);
    const line = doc.line(number);
    const [from, to] =
      same && place.from !== undefined
        ? [offsetOf(line.text, place.from), offsetOf(line.text, place.to ?? place.from)]
        : [Math.max(0, line.text.search(/\S/)), line.text.trimEnd().length];
    return { line, same, from: line.from + from, to: line.from + to };
  };
}
