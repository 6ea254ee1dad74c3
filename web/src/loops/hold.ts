// What the user has chosen to act on: a statement, a loop, or some of a statement's points.
import { type Gesture, type Picture, type Piece, sharedDepth } from "./engine";
import { type Span, spanOf } from "./geometry";
import { type Layout, type Projection, timeAt } from "./layout";

/** It names an instance and not a piece, since steps number the pieces afresh. */
export interface Selection {
  projection: number;
  instance: number;
  scope: number;
  region?: { xs: Span; ys: Span };
}

export interface Hold {
  picture: Picture;
  projection: Projection;
  selection: Selection;
  piece: Piece;
  pieces: number[];
  instances: Set<number>;
  xs: Span;
  ys: Span;
  hasY: boolean;
  /** What every gesture on it says. */
  gesture: Omit<Gesture, "kind">;
  name: string;
}

function cutsFor(region: NonNullable<Selection["region"]>, xs: Span, ys: Span): Gesture["cuts"] {
  const cuts: NonNullable<Gesture["cuts"]> = [];
  if (region.xs[0] > xs[0]) cuts.push([1, 0, -region.xs[0]]);
  if (region.xs[1] < xs[1]) cuts.push([-1, 0, region.xs[1]]);
  if (region.ys[0] > ys[0]) cuts.push([0, 1, -region.ys[0]]);
  if (region.ys[1] < ys[1]) cuts.push([0, -1, region.ys[1]]);
  return cuts;
}

/** Undefined if the picture has no point. */
export function holdOf(picture: Picture, layout: Layout, selection: Selection): Hold | undefined {
  const index = (picture.points[selection.instance] ?? picture.points[0])?.piece ?? -1;
  const piece = picture.pieces[index];
  const projection = [layout.projections[selection.projection], ...layout.projections].find(
    (each) => each?.frameOf.has(index),
  );
  if (!piece || !projection) return undefined;
  const { region } = selection;
  const scope = region ? 0 : Math.min(selection.scope, piece.axes.length);
  const pieces = picture.pieces.flatMap((other, at) =>
    (scope ? sharedDepth(piece, other) >= scope : at === index) ? at : [],
  );
  const all = picture.points.flatMap((point, instance) =>
    pieces.includes(point.piece)
      ? { instance, x: timeAt(point, projection.x), y: timeAt(point, projection.y) }
      : [],
  );
  const held = all.filter(
    ({ x, y }) =>
      !region || (x >= region.xs[0] && x <= region.xs[1] && y >= region.ys[0] && y <= region.ys[1]),
  );
  const along = (points: typeof all, axis: "x" | "y"): Span =>
    spanOf(points.map((point) => point[axis]));
  const hasY = pieces.every((at) => projection.frameOf.get(at)?.hasY);
  const numbers = [...new Set(pieces.map((at) => `S${picture.pieces[at]?.number}`))];
  return {
    picture,
    projection,
    selection,
    piece,
    pieces,
    hasY,
    instances: new Set(held.map(({ instance }) => instance)),
    xs: along(held, "x"),
    ys: along(held, "y"),
    gesture: {
      piece: index,
      scope,
      x: Math.min(projection.x, piece.axes.length),
      y: hasY ? projection.y : 0,
      cuts: region && cutsFor(region, along(all, "x"), along(all, "y")),
    },
    name: `${region ? "part of " : ""}${numbers.join(", ")}`,
  };
}
