// Where each row of a view stands, and what is under a point.
import type { Place } from "../model/board";
import { exact, percent } from "../model/format";
import {
  type Cell,
  type Range,
  type Row,
  type ThreadLane,
  type View,
  causeOf,
  cellsOf,
  labelOf,
  span,
} from "./data";

export const NAMES = 150; // pixels at the left
export const RULER = 22;
export const CURVE = 38;
export const STRIP = 12;
export const BAR = 17;
const THIN_BAR = 4;
const MOST_FULL_ROWS = 12;
const FULL_ROWS_OF_DEEP_LANE = 4;
const GAP = 7;

export const states = ["idle", "waiting", "blocked", "descheduled"] as const;

export const stateNames = {
  work: "working",
  waiting: "waiting for a thread",
  blocked: "blocked in the kernel",
  idle: "idle",
  descheduled: "descheduled",
};

export interface Placed {
  lane: View["lanes"][number];
  top: number;
  height: number;
}

/** Turns times into pixels. */
export interface Scale extends Range {
  width: number;
}

export function xOf(scale: Scale, time: number): number {
  return NAMES + ((time - scale.from) * scale.width) / (scale.to - scale.from);
}

export function timeAt(scale: Scale, x: number): number {
  return scale.from + ((x - NAMES) * (scale.to - scale.from)) / scale.width;
}

/** How far under the lane's top a row begins. Thin rows leave the other threads in sight. */
export function rowTop(lane: ThreadLane, depth: number): number {
  const full =
    lane.depths.length > MOST_FULL_ROWS ? Math.min(depth, FULL_ROWS_OF_DEEP_LANE) : depth;
  return STRIP + BAR * full + THIN_BAR * (depth - full);
}

export function placeLanes(view: View): { lanes: Placed[]; height: number } {
  let top = RULER + CURVE + GAP;
  const lanes = view.lanes.map((lane) => {
    const rows = "runs" in lane ? BAR + 6 : rowTop(lane, lane.depths.length);
    const placed = { lane, top, height: Math.max(rows, view.programs > 1 ? 28 : 16) };
    top += placed.height + GAP;
    return placed;
  });
  return { lanes, height: top };
}

export function threadName(view: View, thread: number): string {
  const { name = "", program } = view.threads[thread] ?? {};
  return view.programs > 1 && program ? `${program} ${name}` : name;
}

export interface Hit {
  title: string;
  detail: string;
  place?: Place;
  range: Range;
}

function cellAt(row: Row, time: number, slack: number): Cell | undefined {
  const near = [...cellsOf(row)].filter(
    ({ start, end }) => time >= start - slack && time <= end + slack,
  );
  return near.find(({ start, end }) => time >= start && time <= end) ?? near[0];
}

function hitOn(cell: Cell, title: string, place?: Place): Hit {
  const range = { from: cell.start, to: cell.end };
  if (cell.count === 1) return { title, detail: span(cell.busy), place, range };
  const share = percent(cell.busy / Math.max(1, cell.end - cell.start));
  return {
    title: `Mostly: ${title}`,
    detail: `${exact(cell.count)} bars, too dense to draw, fill ${share} of this. Zoom in.`,
    place,
    range,
  };
}

function hitState(lane: ThreadLane, time: number, slack: number): Hit | undefined {
  const gap = cellAt(lane.gaps, time, slack);
  if (gap) return hitOn(gap, gap.value ? "events were dropped here" : "paused by the recording");
  for (const state of states) {
    const cell = cellAt(lane[state], time, 0);
    if (cell) return hitOn(cell, stateNames[state]);
  }
  const isAlive = time >= lane.start && time <= lane.end;
  return isAlive
    ? { title: stateNames.work, detail: "", range: { from: lane.start, to: lane.end } }
    : undefined;
}

export function hitAt(view: View, scale: Scale, x: number, y: number): Hit | undefined {
  const placed = placeLanes(view).lanes.find(({ top, height }) => y >= top && y < top + height);
  if (!placed || x < NAMES) return undefined;
  const { lane, top } = placed;
  const [time, slack] = [timeAt(scale, x), (scale.to - scale.from) / scale.width];
  if ("runs" in lane) {
    const run = cellAt(lane.runs, time, slack);
    return run && hitOn(run, threadName(view, run.value));
  }
  if (y < top + STRIP) return hitState(lane, time, slack);
  const row = lane.depths.find((_, depth) => y < top + rowTop(lane, depth + 1));
  const cell = cellAt(row ?? [], time, slack);
  const label = cell && labelOf(view, cell);
  if (!cell || !label) return undefined;
  const cause = causeOf(view, cell);
  return hitOn(
    cell,
    cause ? `${label.title}, for ${cause}` : label.title,
    label.file ? label : undefined,
  );
}

/** The innermost construct of each thread at a time. */
export function placesAt(view: View, time: number): Place[] {
  return view.lanes.flatMap((lane) =>
    "runs" in lane
      ? []
      : lane.depths
          .flatMap((row) => cellAt(row, time, 0) ?? [])
          .flatMap((cell) => labelOf(view, cell) ?? [])
          .filter(({ file }) => file)
          .slice(-1),
  );
}
