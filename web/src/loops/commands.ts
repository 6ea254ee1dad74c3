// The menu's entries and their keys: one for each thing that a drag can do.
import { type Act, acts } from "./acts";
import { sharedDepth } from "./engine";
import type { Hold } from "./hold";

export interface Command {
  name: string;
  /** As `keyOf` gives it. */
  key: string;
  /** False or undefined where it has no meaning. */
  act(hold: Hold): Act | false | undefined;
}

function toNeighbour(hold: Hold, isLater: boolean, fuses: boolean): Act | undefined {
  const { pieces } = hold.picture;
  const end = (isLater ? hold.pieces.at(-1) : hold.pieces[0]) ?? 0;
  const deepest = (at: number): number =>
    Math.min(hold.piece.axes.length, pieces[at]?.axes.length ?? 0);
  for (let at = end + (isLater ? 1 : -1), other; (other = pieces[at]); at += isLater ? 1 : -1) {
    const shared = sharedDepth(hold.piece, other);
    if (!fuses) return acts.move(hold, "Reorder", at, shared, isLater);
    if (shared < deepest(at)) return acts.move(hold, "Fuse", at, deepest(at), !isLater);
  }
  return undefined;
}

function splitAt(hold: Hold, depth = 0): Act | false {
  const last = hold.picture.pieces.findLastIndex(
    (other) => sharedDepth(hold.piece, other) >= depth,
  );
  return depth > 0 && acts.move(hold, "Split off", last, depth - 1, true);
}

export const commandGroups: Command[][] = [
  [
    { name: "Shift left", key: "←", act: (hold) => acts.shift(hold, -1, 0) },
    { name: "Shift right", key: "→", act: (hold) => acts.shift(hold, 1, 0) },
    { name: "Shift up", key: "↑", act: (hold) => hold.hasY && acts.shift(hold, 0, 1) },
    { name: "Shift down", key: "↓", act: (hold) => hold.hasY && acts.shift(hold, 0, -1) },
    { name: "Skew left", key: "Shift+←", act: (hold) => hold.hasY && acts.skew(hold, "x", -1) },
    { name: "Skew right", key: "Shift+→", act: (hold) => hold.hasY && acts.skew(hold, "x", 1) },
    { name: "Skew up", key: "Shift+↑", act: (hold) => hold.hasY && acts.skew(hold, "y", 1) },
    { name: "Skew down", key: "Shift+↓", act: (hold) => hold.hasY && acts.skew(hold, "y", -1) },
    { name: "Reshape right", key: "E", act: (hold) => hold.hasY && acts.reshape(hold, "x", 1) },
    { name: "Reshape up", key: "Shift+E", act: (hold) => hold.hasY && acts.reshape(hold, "y", 1) },
  ],
  [
    { name: "Interchange", key: "X", act: (hold) => hold.hasY && acts.interchange(hold) },
    { name: "Reverse across", key: "R", act: (hold) => acts.reverse(hold, "x") },
    {
      name: "Reverse upwards",
      key: "Shift+R",
      act: (hold) => hold.hasY && acts.reverse(hold, "y"),
    },
    { name: "Spread across", key: "G", act: (hold) => acts.grain(hold, "x", 2) },
    {
      name: "Spread upwards",
      key: "Shift+G",
      act: (hold) => hold.hasY && acts.grain(hold, "y", 2),
    },
    { name: "Pack across", key: "D", act: (hold) => acts.densify(hold, "x") },
    { name: "Pack upwards", key: "Shift+D", act: (hold) => hold.hasY && acts.densify(hold, "y") },
    { name: "Tile", key: "T", act: acts.tile },
  ],
  [
    { name: "Run earlier", key: "[", act: (hold) => toNeighbour(hold, false, false) },
    { name: "Run later", key: "]", act: (hold) => toNeighbour(hold, true, false) },
    { name: "Fuse with the next", key: "F", act: (hold) => toNeighbour(hold, true, true) },
    { name: "Fuse with the last", key: "Shift+F", act: (hold) => toNeighbour(hold, false, true) },
    { name: "Split the outer loop", key: "S", act: (hold) => splitAt(hold, hold.gesture.x) },
    { name: "Split the inner loop", key: "Shift+S", act: (hold) => splitAt(hold, hold.gesture.y) },
    { name: "Cut in two", key: "C", act: acts.cut },
    { name: "Rejoin", key: "Shift+C", act: acts.collapse },
  ],
];

const arrows: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

export function keyOf({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): string {
  const name = arrows[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  const heedsShift = shiftKey && !/^[^a-z]$/i.test(key);
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${heedsShift ? "Shift+" : ""}${name}`;
}
