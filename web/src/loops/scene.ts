// What one projection shows: a polygon for each statement, a dot for each place, and arrows. During
// a drag the frames stay as they were, and the instances move within them.
import type { Dependence, Picture } from "./engine";
import { type Point, commonDivisor, distance, groupBy, hullOf, outline } from "./geometry";
import { type Projection, placeOf, timeAt } from "./layout";

const ARROW_GAP = 5; // that an arrow leaves around a dot

/** How a drag moves the instances that it holds. */
export interface Motion {
  held: Set<number>;
  /** The picture that it would give, whose times are shown. */
  preview?: Picture;
  /** They are being taken to another loop, and follow the pointer. */
  carried?: Point;
  /** Added to the times at a depth, so that a reversal stays in its place. */
  nudge?: { depth: number; by: number };
}

export interface Spot extends Point {
  instance: number;
  piece: number;
  statement: number;
}

export interface Shape {
  spot: Spot;
  path: string;
}

export interface Dot extends Spot {
  /** How many instances coincide there. */
  count: number;
}

export interface Arrow {
  key: string;
  dependence: Dependence;
  path: string;
  middle: Point;
  isBroken: boolean;
}

export interface Scene {
  shapes: Shape[];
  tiles: string[];
  dots: Dot[];
  arrows: Arrow[];
}

export function spotsOf(projection: Projection, base: Picture, motion?: Motion): Spot[] {
  const timed = motion?.preview && !motion.carried ? motion.preview : base;
  return base.points.flatMap(({ piece }, instance) => {
    const now = timed.points[instance];
    if (!now || !projection.frameOf.has(piece)) return [];
    const { carried, nudge } = motion?.held.has(instance) ? motion : ({} as Partial<Motion>);
    const time = (depth: number): number =>
      timeAt(now, depth) + (nudge?.depth === depth ? nudge.by : 0);
    const { x, y } = placeOf(projection, piece, time(projection.x), time(projection.y));
    return {
      x: x + (carried?.x ?? 0),
      y: y + (carried?.y ?? 0),
      instance,
      piece: now.piece,
      statement: base.pieces[piece]?.number ?? 0,
    };
  });
}

/** One that would pass over other dots bends aside. */
function arrowBetween(from: Point, to: Point, unit: number): Pick<Arrow, "path" | "middle"> {
  const length = distance(from, to);
  const along = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  const steps = commonDivisor(
    Math.round((to.x - from.x) / unit),
    Math.round((to.y - from.y) / unit),
  );
  const bend = steps > 1 ? Math.min(length / 6, 30) : 0;
  const gap = Math.min(ARROW_GAP, length / 5);
  const middle = {
    x: (from.x + to.x) / 2 + along.y * bend,
    y: (from.y + to.y) / 2 - along.x * bend,
  };
  const end = (point: Point, sign: number): string =>
    `${(point.x + sign * gap * along.x).toFixed(1)} ${(point.y + sign * gap * along.y).toFixed(1)}`;
  return { middle, path: `M${end(from, 1)}Q${end(middle, 0)} ${end(to, -1)}` };
}

/** The pattern is one arrow of each direction, from near the middle. */
function arrowsOf(
  spots: Spot[],
  dependences: Dependence[],
  unit: number,
  isPattern: boolean,
): Arrow[] {
  const spotOf = new Map(spots.map((spot) => [spot.instance, spot]));
  const all = dependences.flatMap((dependence, index) =>
    dependence.pairs.flatMap(([source, sink, isBroken]) => {
      const [from, to] = [spotOf.get(source), spotOf.get(sink)];
      return from && to && distance(from, to) > 1
        ? { key: `${index} ${source} ${sink}`, dependence, from, to, isBroken }
        : [];
    }),
  );
  const alike = groupBy(all, ({ from, to }) =>
    isPattern
      ? [from.piece, to.piece, Math.round(to.x - from.x), Math.round(to.y - from.y)].join()
      : [from.x, from.y, to.x, to.y].join(),
  );
  return alike
    .map(
      (group) =>
        group.find(({ isBroken }) => isBroken) ??
        group[isPattern ? group.length >> 1 : 0] ??
        group[0],
    )
    .map(({ from, to, ...arrow }) => ({ ...arrow, ...arrowBetween(from, to, unit) }));
}

function tilesOf(projection: Projection, picture: Picture, spots: Spot[]): string[] {
  const tileOf = ({ instance, piece }: Spot): string => {
    const kinds = picture.pieces[piece]?.are_tiles ?? [];
    const time = picture.points[instance]?.time.filter((_, axis) => kinds[axis]) ?? [];
    return time.length && !kinds[projection.x - 1] && !kinds[projection.y - 1]
      ? [piece, ...time].join()
      : "";
  };
  return [...new Set(groupBy(spots.filter(tileOf), tileOf).map((tile) => outline(hullOf(tile))))];
}

export function sceneOf(
  projection: Projection,
  base: Picture,
  motion: Motion | undefined,
  isPattern: boolean,
): Scene {
  const spots = spotsOf(projection, base, motion);
  const dots = groupBy(spots, ({ x, y, piece }) => `${x} ${y} ${piece}`).map((same) => ({
    ...same[0],
    count: same.length,
  }));
  const shapes = groupBy(dots, ({ piece, instance }) => `${piece} ${motion?.held.has(instance)}`);
  return {
    shapes: shapes.map((group) => ({ spot: group[0], path: outline(hullOf(group)) })),
    tiles: motion ? [] : tilesOf(projection, base, spots),
    dots: isPattern ? [] : dots,
    arrows: arrowsOf(spots, (motion?.preview ?? base).arrows, projection.unit, isPattern),
  };
}
