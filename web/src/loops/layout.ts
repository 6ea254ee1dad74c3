// Where each loop's axes stand. A projection shows two depths. In it, each outer loop is a column,
// and each inner loop is a frame in that column, with the earliest lowest.
import type { Instance, Picture } from "./engine";
import { type Box, type Point, type Span, groupBy, spanOf } from "./geometry";

const UNIT = 34;
const WIDEST = 30; // units, past which they shrink
const OFFSET = 7; // between statements in one frame
const PADDING = 26;
const CHIP = { width: 30, height: 19 };
const ABOVE_FRAME = 48;
const LEFT_OF_COLUMN = 74;
const BELOW_COLUMN = 46;
const RIGHT_OF_ALL = 50;

export interface Frame {
  pieces: number[];
  hasY: boolean;
  ys: Span;
  box: Box;
  /** Of time zero. */
  origin: Point;
}

export interface Column {
  hasX: boolean;
  xs: Span;
  frames: Frame[];
  box: Box;
}

/** Depths count from 1. */
export interface Projection {
  x: number;
  y: number;
  unit: number;
  columns: Column[];
  frameOf: Map<number, Frame>;
  width: number;
  height: number;
}

export interface Layout {
  projections: (Projection & { corner: Point })[];
  width: number;
  height: number;
}

export function timeAt(instance: Instance, depth: number): number {
  return instance.time[depth - 1] ?? 0;
}

/** From one statement to the next. With no inner loop, each can have a row. */
function offsetIn({ hasY }: Frame): Point {
  return hasY ? { x: OFFSET, y: OFFSET } : { x: 0, y: UNIT };
}

export function placeOf(projection: Projection, piece: number, x: number, y: number): Point {
  const frame = projection.frameOf.get(piece);
  if (!frame) return { x: 0, y: 0 };
  const [rank, offset] = [frame.pieces.indexOf(piece), offsetIn(frame)];
  return {
    x: frame.origin.x + x * projection.unit + rank * offset.x,
    y: frame.origin.y - y * projection.unit - rank * offset.y,
  };
}

/** The label above its frame by which a statement can be taken. */
export function chipOf(frame: Frame, piece: number): Box {
  return {
    ...CHIP,
    x: frame.box.x + 2 + (CHIP.width + 4) * frame.pieces.indexOf(piece),
    y: frame.box.y - CHIP.height - 3,
  };
}

function columnsOf(picture: Picture, x: number, y: number): Column[] {
  const depthOf = (piece: number): number => picture.pieces[piece]?.axes.length ?? 0;
  const loopOf = (depth: number) => (piece: number) =>
    depthOf(piece) < depth ? piece : picture.pieces[piece]?.beta.slice(0, depth).join();
  const timesOf = (pieces: number[], depth: number): Span =>
    spanOf(
      picture.points
        .filter(({ piece }) => pieces.includes(piece))
        .map((each) => timeAt(each, depth)),
    );
  const nowhere = (): Box => ({ x: 0, y: 0, width: 0, height: 0 });
  const shown = [...picture.pieces.keys()].filter((piece) => y <= 2 || depthOf(piece) >= y);
  const isFlat = picture.pieces.every(({ axes }) => axes.length < 2);
  return groupBy(shown, loopOf(x)).map((column) => ({
    hasX: depthOf(column[0]) >= x,
    xs: timesOf(column, x),
    box: nowhere(),
    frames: groupBy(column, loopOf(isFlat ? x : y)).map((pieces) => ({
      pieces,
      hasY: depthOf(pieces[0]) >= y,
      ys: timesOf(pieces, y),
      box: nowhere(),
      origin: { x: 0, y: 0 },
    })),
  }));
}

/** From the bottom left corner, upwards. */
function stack(column: Column, unit: number, left: number, bottom: number): void {
  const most = Math.max(...column.frames.map(({ pieces }) => pieces.length));
  const width = Math.max(
    (column.xs[1] - column.xs[0]) * unit + 2 * PADDING + (most - 1) * OFFSET,
    most * (CHIP.width + 4),
  );
  let top = bottom;
  for (const frame of column.frames) {
    const height =
      (frame.ys[1] - frame.ys[0]) * unit +
      2 * PADDING +
      (frame.pieces.length - 1) * offsetIn(frame).y;
    frame.box = { x: left, y: top - height, width, height };
    frame.origin = {
      x: left + PADDING - column.xs[0] * unit,
      y: top - PADDING + frame.ys[0] * unit,
    };
    top -= height + ABOVE_FRAME;
  }
  column.box = { x: left, y: top, width, height: bottom - top };
}

function project(picture: Picture, x: number, y: number): Projection {
  const columns = columnsOf(picture, x, y);
  const frames = columns.flatMap((column) => column.frames);
  const spans = [...columns.map(({ xs }) => xs), ...frames.map(({ ys }) => ys)];
  const unit = UNIT * Math.min(1, WIDEST / Math.max(1, ...spans.map(([low, high]) => high - low)));
  for (const column of columns) stack(column, unit, 0, 0);
  const bottom = Math.max(0, ...columns.map(({ box }) => box.height));
  let right = 0;
  for (const column of columns) {
    stack(column, unit, right + LEFT_OF_COLUMN, bottom);
    right = column.box.x + column.box.width;
  }
  const frameOf = new Map(frames.flatMap((frame) => frame.pieces.map((piece) => [piece, frame])));
  return {
    x,
    y,
    unit,
    columns,
    frameOf,
    width: right + RIGHT_OF_ALL,
    height: bottom + BELOW_COLUMN,
  };
}

/** Loops over tiles are set against each other, and so are loops over points. */
function bandsOf(picture: Picture): number[][] {
  const deepest = picture.pieces.reduce(
    (kinds, { are_tiles }) => (are_tiles.length > kinds.length ? are_tiles : kinds),
    [] as boolean[],
  );
  const depths = deepest.map((_, index) => index + 1);
  const bands = groupBy(depths, (depth) => deepest[depth - 1]);
  const isApart = bands.every((band) => band.length > 1) && bands[0]?.[1] === 2;
  return depths.length < 2 ? [[1, 2]] : isApart ? bands : [depths];
}

/** Each band is a triangle of projections, with a row for each inner depth. */
export function layoutOf(picture: Picture): Layout {
  let firstColumn = 0;
  const cells = bandsOf(picture).flatMap((band) => {
    const triangle = band.flatMap((x, column) =>
      band.slice(column + 1).map((y, below) => ({
        column: firstColumn + column,
        row: column + below,
        projection: project(picture, x, y),
      })),
    );
    firstColumn += band.length - 1;
    return triangle;
  });
  const extent = (index: "row" | "column", side: "width" | "height", before: number): number =>
    groupBy(
      cells.filter((cell) => cell[index] < before),
      (cell) => cell[index],
    ).reduce((sum, line) => sum + Math.max(...line.map(({ projection }) => projection[side])), 0);
  return {
    projections: cells.map(({ row, column, projection }) => ({
      ...projection,
      corner: {
        x: extent("column", "width", column),
        y: extent("row", "height", row + 1) - projection.height,
      },
    })),
    width: extent("column", "width", Infinity),
    height: extent("row", "height", Infinity),
  };
}
