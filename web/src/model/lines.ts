// Finds the lines of the text that was analysed again, in the text as it is now.
import { diffArrays } from "diff";
import { clamp } from "./numbers";

const MOST_EDITS = 2000; // beyond that, the middle of the file counts as rewritten

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

/** Where a line, counted from 1, is now. One that was edited or deleted is near where it was. */
export type LineMap = (line: number) => { line: number; same: boolean };

export function mapLines(before: string[], now: string[]): LineMap {
  const shorter = Math.min(before.length, now.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === now[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [old, current] = [before, now].map((lines) => lines.slice(head, lines.length - tail)) as [
    string[],
    string[],
  ];
  const parts = diffArrays(old, current, { maxEditLength: MOST_EDITS }) ?? [
    { count: old.length, removed: true, added: false },
    { count: current.length, removed: false, added: true },
  ];
  const middle: number[] = [];
  let at = head;
  parts.forEach((part, index) => {
    const next = parts[index + 1];
    const room = part.removed ? (next?.added ? next.count - 1 : 0) : part.count;
    for (let i = 0; i < part.count && !part.added; i++) middle.push(at + Math.min(i, room));
    if (!part.removed) at += part.count;
  });
  return (line) => {
    const moved =
      line <= head ? line - 1 : (middle[line - 1 - head] ?? line - 1 + now.length - before.length);
    const index = clamp(moved, 0, now.length - 1);
    return { line: index + 1, same: before[line - 1] === now[index] };
  };
}

/** The offset in UTF-16 of a line's code point. */
export function offsetOf(line: string, codePoints: number): number {
  return Array.from(line).slice(0, codePoints).join("").length;
}
