// What `heddle lab` answers with --json, and the way to ask it. docs/lab.md has the fields.
import type { Failure, Place } from "../model/board";

export const TOTAL = "total";

/** Which runs a sheet is of. */
export interface Setting {
  host: string;
  dataset: string;
  workers: number;
}

/** One interval in one variant. */
export interface Measure extends Setting {
  interval: string;
  variant: string;
  sweep: number;
  seconds: number | null;
  low: number | null;
  high: number | null;
  runs: number;
  state: "ok" | "wrong" | "failed";
  message: string | null;
  short: boolean;
  unmatched: boolean;
  best: boolean;
  reference: string | null;
  /** Of its time to the reference's. */
  ratio: number | null;
  ratio_low: number | null;
  ratio_high: number | null;
  verdict: "too few runs" | "not interleaved" | "no clear difference" | "faster" | "slower" | null;
  derived: Record<string, number | null>;
}

export interface Report {
  variants: string[];
  columns: { name: string; formula: string }[];
  rows: Measure[];
  warnings: string[];
  regressions: string[];
}

export interface Run {
  run: number;
  started: string | null;
  seconds: number | null;
  entries: number | null;
  processor_seconds: number | null;
  memory_bytes: number | null;
  other_cores: number | null;
  state: string;
  message: string | null;
}

export interface Remark {
  line: number;
  vectorized: boolean;
  text: string;
}

export type Fact = string | number | null | Record<string, string | number | null>;

/** Imported timings have no setup and no source. */
export interface Detail extends Setting {
  variant: string;
  sweep: number;
  runs: Run[];
  setup: Record<string, Fact> | null;
  file: string | null;
  line: number | null;
  end_line: number | null;
  remarks: Remark[] | null;
  source: string | null;
}

export interface Past extends Setting {
  sweep: number;
  started: string;
  commit: string | null;
  variant: string;
  seconds: number;
  low: number;
  high: number;
  runs: number;
}

export interface Sweep {
  sweep: number;
  started: string;
  state: string;
  tasks: number;
  done: number;
  failed: number;
  runs: number;
}

export interface Trouble {
  variant: string | null;
  message: string;
  log: string | null;
}

/** The tasks are those of the last of the sweeps. */
export interface Status {
  sweeps: Sweep[];
  tasks: { host: string; dataset: string; troubles: Trouble[] }[];
}

export interface Glance {
  /** Null while there is no database. */
  version: string | null;
  reports: string[];
  failure: Failure | null;
}

export interface Answers {
  report: Report;
  show: { cells: Detail[] };
  history: { rows: Past[] };
  status: Status;
}

/** A verb's options by name, and its argument as `word`. Those that are empty are left out. */
export type Query = Record<string, string | number | string[]>;

export interface LabHost {
  glance(): Promise<Glance>;
  ask(verb: keyof Answers, query: Query): Promise<unknown>;
  /** Shows the place in the editor. Its line is one of `source`, which the file may have left. */
  jump(place: Place, source: string): void;
}
