// What can be dragged, and the stops at which a drag comes to rest.
import { type Act, type Axis, acts } from "./acts";
import {
  type Box,
  type Point,
  boxAround,
  commonDivisor,
  distance,
  hullOf,
  isWithin,
} from "./geometry";
import type { Hold } from "./hold";
import { type Frame, chipOf, timeAt } from "./layout";
import { type Motion, type Spot, spotsOf } from "./scene";

const FARTHEST_SHIFT = 12;
const MARKED_SHIFT = 2;
const FACTORS = [-3, -2, -1, 1, 2, 3];
const STANDOFF = 17; // of a side's handle from its points
const ZONE = 22;

export interface Stop {
  at: Point;
  /** Undefined for where the drag began. */
  act?: Act;
  nudge?: Motion["nudge"];
  /** Its verdict is asked for in advance, and marked. */
  isMarked?: boolean;
  /** It is another loop, or the room for one, and takes whatever is dropped within this. */
  zone?: Box;
  isNewLoop?: boolean;
}

export interface Grip {
  kind: "body" | "label" | "corner" | "side" | "turn";
  name: string;
  at: Point;
  stops: Stop[];
}

function heldSpots({ projection, picture, instances }: Hold): Spot[] {
  return spotsOf(projection, picture).filter(({ instance }) => instances.has(instance));
}

/** So many units along an axis from a point. */
function moved(hold: Hold, from: Point, axis: Axis, units: number): Point {
  const length = units * hold.projection.unit;
  return axis === "x" ? { x: from.x + length, y: from.y } : { x: from.x, y: from.y - length };
}

function timeOf(hold: Hold, instance: number, axis: Axis): number {
  const point = hold.picture.points[instance];
  return point ? timeAt(point, hold.projection[axis]) : 0;
}

/** A skew moves a corner by its own distance from the other axis, so near corners have no grip. */
function cornerGrip(hold: Hold, corner: Spot, reshapes: boolean): Grip[] {
  const stops = (["x", "y"] as const).flatMap((axis) => {
    const lever = timeOf(hold, corner.instance, axis === "x" ? "y" : "x");
    const longest = Math.max(...hold[axis === "x" ? "ys" : "xs"].map(Math.abs));
    return lever && 2 * Math.abs(lever) >= longest
      ? FACTORS.map((factor) => ({
          at: moved(hold, corner, axis, factor * lever),
          act: acts[reshapes ? "reshape" : "skew"](hold, axis, factor),
          isMarked: true,
        }))
      : [];
  });
  const name = `corner ${timeOf(hold, corner.instance, "x")},${timeOf(hold, corner.instance, "y")}`;
  return stops.length ? [{ kind: "corner", name, at: corner, stops }] : [];
}

function sideGrip(hold: Hold, box: Box, axis: Axis): Grip {
  const at =
    axis === "x"
      ? { x: box.x + box.width, y: box.y + box.height / 2 }
      : { x: box.x + box.width / 2, y: box.y };
  const [low, high] = hold[axis === "x" ? "xs" : "ys"];
  const gap = [...hold.instances].reduce(
    (all, each) => commonDivisor(all, timeOf(hold, each, axis) - low),
    0,
  );
  const stop = (units: number, act: Act, by: number): Stop => ({
    at: moved(hold, at, axis, units),
    act,
    isMarked: true,
    nudge: { depth: hold.projection[axis], by },
  });
  const length = Math.max(1, high - low);
  const stops = [
    ...[2, 3].map((factor) =>
      stop((factor - 1) * length, acts.grain(hold, axis, factor), low - factor * low),
    ),
    ...(gap > 1
      ? [stop(length / gap - length, acts.densify(hold, axis), low - Math.floor(low / gap))]
      : []),
    stop(-length - 1.5, acts.reverse(hold, axis), low + high),
  ];
  return { kind: "side", name: axis === "x" ? "right side" : "top side", at, stops };
}

function turnGrip(hold: Hold, box: Box): Grip {
  const [left, right, top, bottom] = [box.x, box.x + box.width + 3, box.y - 3, box.y + box.height];
  const stops = [
    { x: left, y: top },
    { x: right, y: bottom },
  ].map((at) => ({ at, act: acts.interchange(hold), isMarked: true }));
  return { kind: "turn", name: "turn", at: { x: right, y: top }, stops };
}

export function handlesOf(hold: Hold, reshapes: boolean): Grip[] {
  if (hold.selection.region || !hold.gesture.x) return [];
  const spots = heldSpots(hold);
  const box = boxAround(spots, STANDOFF);
  const across = sideGrip(hold, box, "x");
  return hold.hasY
    ? [
        ...hullOf(spots).flatMap((corner) => cornerGrip(hold, corner, reshapes)),
        across,
        sideGrip(hold, box, "y"),
        turnGrip(hold, box),
      ]
    : [across];
}

function zone(box: Box, act: Act, isNewLoop = false): Stop {
  return {
    at: { x: box.x + box.width / 2, y: box.y + box.height / 2 },
    zone: box,
    act,
    isNewLoop,
    isMarked: true,
  };
}

function zonesOfFrame(hold: Hold, frame: Frame, hasX: boolean, hasChips: boolean): Stop[] {
  const { projection, gesture } = hold;
  const depth = frame.hasY ? projection.y : hasX ? projection.x : 0;
  const [first = 0, last = 0] = [frame.pieces[0], frame.pieces.at(-1)];
  const isOwn = frame.pieces.includes(gesture.piece);
  const others = frame.pieces.filter((piece) => !hold.pieces.includes(piece));
  const verb = isOwn ? "Reorder" : "Fuse";
  const above = { ...frame.box, y: frame.box.y - 2 * ZONE - 2, height: ZONE - 3 };
  return [
    ...(hasChips ? others : []).map((piece) =>
      zone(
        chipOf(frame, piece),
        acts.move(hold, verb, piece, depth, piece > gesture.piece === isOwn),
      ),
    ),
    ...(isOwn || !others.length
      ? []
      : [
          zone(
            frame.box,
            acts.move(
              hold,
              verb,
              first < gesture.piece ? last : first,
              depth,
              first < gesture.piece,
            ),
          ),
        ]),
    ...(hold.hasY && hasX
      ? [zone(above, acts.move(hold, "Split off", last, projection.y - 1, true), true)]
      : []),
  ];
}

function zonesOf(hold: Hold, hasChips: boolean): Stop[] {
  if (hold.pieces.length === hold.picture.pieces.length && !hold.gesture.cuts?.length) return [];
  return hold.projection.columns.flatMap(({ box, frames, hasX }, index) => {
    const pieces = frames.flatMap((frame) => frame.pieces);
    const beside = (x: number, piece = 0, isAfter = true): Stop =>
      zone(
        { x, y: box.y + 2 * ZONE, width: ZONE, height: box.height - 2 * ZONE },
        acts.move(hold, "Split off", piece, hold.projection.x - 1, isAfter),
        true,
      );
    return [
      ...(index ? [] : [beside(box.x - 3 * ZONE - 4, pieces[0], false)]),
      ...frames.flatMap((frame) => zonesOfFrame(hold, frame, hasX, hasChips)),
      beside(box.x + box.width + 6, pieces.at(-1)),
    ];
  });
}

/** The polygon itself, taken at any point. */
export function bodyGrip(hold: Hold, at: Point): Grip {
  const units = (has: unknown): number[] =>
    has ? [...Array(2 * FARTHEST_SHIFT + 1).keys()].map((each) => each - FARTHEST_SHIFT) : [0];
  const shifts = units(hold.gesture.x).flatMap((dx) =>
    units(hold.hasY).flatMap((dy) =>
      dx || dy
        ? {
            at: moved(hold, moved(hold, at, "x", dx), "y", dy),
            act: acts.shift(hold, dx, dy),
            isMarked: Math.max(Math.abs(dx), Math.abs(dy)) <= MARKED_SHIFT,
          }
        : [],
    ),
  );
  return { kind: "body", name: hold.name, at, stops: [...zonesOf(hold, false), ...shifts] };
}

/** A statement's label takes it to another place among the loops, and never shifts it. */
export function labelGrip(hold: Hold, at: Point): Grip {
  return { kind: "label", name: hold.name, at, stops: zonesOf(hold, true) };
}

export function stopFor(grip: Grip, pointer: Point): Stop | undefined {
  const inZone = grip.stops.find(({ zone }) => zone && isWithin(pointer, zone));
  const nearest = grip.stops.reduce(
    (best: Stop, stop) =>
      !stop.zone && distance(stop.at, pointer) < distance(best.at, pointer) ? stop : best,
    { at: grip.at },
  );
  return inZone ?? (nearest.act && nearest);
}
