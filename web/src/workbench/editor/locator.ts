// Finds the tools' places in a text that may have been edited since they ran.
import type { Line, Text } from "@codemirror/state";
import { type Board, type Place, resultOf, sourceOf } from "../../model/board";
import { type LineMap, mapLines, offsetOf, splitLines } from "../../model/lines";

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
  if (source === undefined)
    return (line) => ({ line: Math.max(1, Math.min(line, doc.lines)), same: false });
  const lines = Array.from(doc.iterLines(), (line) =>
    line.endsWith("\r") ? line.slice(0, -1) : line,
  );
  return mapLines(splitLines(source), lines);
}

export function locator(board: Board, file: string, doc: Text): Locator {
  const maps = new Map<string, LineMap>();
  return (tool, place) => {
    const map = maps.get(tool) ?? mapTo(doc, sourceOf(resultOf(board, tool), file));
    maps.set(tool, map);
    const { line: number, same } = map(place.line);
    const line = doc.line(number);
    const [from, to] =
      same && place.from !== undefined
        ? [offsetOf(line.text, place.from), offsetOf(line.text, place.to ?? place.from)]
        : [Math.max(0, line.text.search(/\S/)), line.text.trimEnd().length];
    return { line, same, from: line.from + from, to: line.from + to };
  };
}
