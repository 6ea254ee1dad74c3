// Each gesture, with the words that head it in the history. Drags, keys and the menu share them.
import type { Gesture, Picture } from "./engine";
import type { Hold } from "./hold";

export interface Act {
  title: string;
  gesture: Gesture;
}

/** An act that is worked out in its turn, since those before it may number the pieces afresh. */
export type Intent = (picture: Picture) => Act | false | undefined;

export type Axis = "x" | "y";

function act(hold: Hold, title: string, more: Partial<Gesture> & { kind: string }): Act {
  return { title, gesture: { ...hold.gesture, ...more } };
}

function whole(
  hold: Hold,
  title: string,
  axis: Axis,
  more: Partial<Gesture> & { kind: string },
): Act {
  const { x, y } = hold.gesture;
  return act(hold, title, { ...(axis === "y" && { x: y, y: x }), cuts: [], ...more });
}

const side = { x: "across", y: "up and down" };

export const acts = {
  shift: (hold: Hold, dx: number, dy: number): Act =>
    act(hold, `Shift ${hold.name}`, { kind: "shift", dx, dy }),
  skew: (hold: Hold, axis: Axis, factor: number): Act =>
    whole(hold, `Skew ${hold.name}`, axis, { kind: "skew", factor }),
  reshape: (hold: Hold, axis: Axis, factor: number): Act =>
    whole(hold, `Reshape ${hold.name}`, axis, { kind: "reshape", factor }),
  reverse: (hold: Hold, axis: Axis): Act =>
    whole(hold, `Reverse ${hold.name} ${side[axis]}`, axis, { kind: "reverse" }),
  grain: (hold: Hold, axis: Axis, factor: number): Act =>
    whole(hold, `Spread ${hold.name} ${side[axis]}`, axis, { kind: "grain", factor }),
  densify: (hold: Hold, axis: Axis): Act =>
    whole(hold, `Pack ${hold.name} ${side[axis]}`, axis, { kind: "densify" }),
  interchange: (hold: Hold): Act =>
    whole(hold, `Interchange the loops of ${hold.name}`, "x", { kind: "interchange" }),
  collapse: (hold: Hold): Act => whole(hold, `Rejoin ${hold.name}`, "x", { kind: "collapse" }),
  move: (hold: Hold, verb: string, beside: number, depth: number, isAfter: boolean): Act =>
    act(hold, `${verb} ${hold.name}`, { kind: "move", beside, depth, is_after: isAfter }),

  /** With no points chosen, it cuts across the middle. */
  cut(hold: Hold): Act {
    const middle = Math.ceil((hold.xs[0] + hold.xs[1]) / 2);
    return act(hold, `Cut ${hold.name}`, {
      kind: "shift",
      scope: 0,
      cuts: hold.gesture.cuts ?? [[1, 0, -middle]],
    });
  },

  tile(hold: Hold): Act {
    const size = ([low, high]: [number, number]): number =>
      hold.selection.region ? high - low + 1 : 2;
    const [dx, dy] = [size(hold.xs), hold.hasY ? size(hold.ys) : 0];
    return whole(hold, `Tile ${dx}${dy ? ` × ${dy}` : ""}`, "x", { kind: "tile", dx, dy });
  },
};
