// What the server says of traces. A view's times are nanoseconds from the program's start.
import type { Place } from "../model/board";
import { clamp } from "../model/numbers";

export interface TraceEntry {
  name: string;
  started: number;
  is_live: boolean;
  is_given: boolean;
  is_shelved: boolean;
}

/** Five numbers for each cell: see `cellsOf`. */
export type Row = number[];

export interface ThreadLane {
  thread: number;
  start: number;
  end: number;
  waiting: Row;
  blocked: Row;
  idle: Row;
  descheduled: Row;
  gaps: Row;
  depths: Row[];
  /** Four numbers each: start, end, the thread that it comes from, and its kind in timeline.h. */
  arrows: number[];
}

export interface ProcessorLane {
  processor: number;
  runs: Row;
}

export interface Label extends Place {
  kind: string;
  title: string;
  is_wait: boolean;
}

export interface Range {
  from: number;
  to: number;
}

export function shifted({ from, to }: Range, by: number): Range {
  return { from: from + by, to: to + by };
}

export interface View extends Range {
  lanes: (ThreadLane | ProcessorLane)[];
  lane_count: number;
  /** Means over equal parts of the range, up to the trace's end. */
  parallelism: number[];
  /** The time at each level from 0. */
  histogram: number[];
  labels: Record<number, Label>;
  threads: Record<number, { name: string; program: string | null }>;
  duration: number;
  programs: number;
  cores: number;
  is_live: boolean;
}

export interface OutlineEntry extends Place {
  kind: string;
  name: string;
  is_on: boolean;
}

/** Its times are in seconds; docs/trace.md has all its fields. */
export interface Summary {
  seconds: number;
  average_parallelism: number;
  has_kernel_view: boolean;
  is_compensated: boolean;
  split: Record<"work" | "waiting" | "idle" | "descheduled", number>;
  compensation: { seconds: number };
  waits: (Place & { kind: string; function: string | null; seconds: number; count: number })[];
  diagnoses: (Place & { name: string; message: string; fix: string })[];
  caveats: { name: string; message: string }[];
  outline: OutlineEntry[];
}

export interface Which {
  name: string;
  isCompensated: boolean;
}

interface Viewport {
  range: Range;
  width: number;
  ofProcessors: boolean;
  first: number;
  lanes: number;
}

/** A failure throws an error whose message is for the user. */
export interface Traces {
  list(): Promise<TraceEntry[]>;
  summarize(which: Which): Promise<Summary>;
  view(which: Which, viewport: Viewport): Promise<View>;
  pick(sensor: string, isOn: boolean): Promise<void>;
}

/** One bar; or several, too close to draw, with the value that most of their time had. */
export interface Cell {
  start: number;
  end: number;
  value: number;
  count: number;
  busy: number;
}

export function* cellsOf(row: Row): Generator<Cell> {
  for (let at = 0; at < row.length; at += 5) {
    const [start = 0, end = 0, value = 0, count = 0, busy = 0] = row.slice(at, at + 5);
    yield { start, end, value, count, busy };
  }
}

const LABELS = 2 ** 20;

export function labelOf(view: View, cell: Cell): Label | undefined {
  return view.labels[cell.value % LABELS];
}

/** The name of the thread that ended a wait, if that is known. */
export function causeOf(view: View, cell: Cell): string | undefined {
  return cell.value < LABELS ? undefined : view.threads[Math.floor(cell.value / LABELS)]?.name;
}

/** 850 ns and 4.56 ms; with `step`, as many digits as tell such steps apart. */
export function span(nanoseconds: number, step?: number): string {
  const unit = clamp(Math.floor(Math.log10(Math.abs(nanoseconds) || 1) / 3), 0, 3);
  const value = nanoseconds / 1000 ** unit;
  const digits = step
    ? 3 * unit - Math.floor(Math.log10(step))
    : 2 - Math.floor(Math.log10(Math.abs(value) || 100));
  return `${value.toFixed(clamp(digits, 0, 3 * unit))} ${["ns", "µs", "ms", "s"][unit] ?? ""}`;
}
