// The engine's board, as docs/engine.md describes it, and the tools' own data in it.

export interface Place {
  file: string | null;
  line: number;
  /** The code points to underline, from 0. */
  from?: number;
  to?: number;
}

export interface Related extends Place {
  message: string;
  minor: boolean;
  marked: boolean;
}

export interface Edit extends Place {
  title: string;
  kind: "fix" | "suppress";
  at: number;
  text: string;
}

export interface Finding extends Place {
  level: "error" | "warning" | "note";
  message: string;
  rule: string | null;
  fix: string | null;
  why: string | null;
  related: Related[];
  edits: Edit[];
  excuse?: Place & { reason: string | null };
}

export interface Failure extends Partial<Place> {
  kind: string;
  message: string;
  hint?: string;
  log?: string;
}

export interface Result<Data = unknown> {
  summary: string | null;
  doubtful: boolean;
  failure: Failure | null;
  findings: Finding[];
  suppressed: Finding[];
  build_messages: Finding[];
  figures: { name: string; value: string; meaning: string | null }[];
  data: Data | null;
  sources: Record<string, string>;
}

type Outcome = "clean" | "findings" | "build-error" | "failed";

export interface Status {
  state: "idle" | "waiting" | "queued" | "building" | "running" | Outcome;
  stale: boolean;
  when?: "save" | "manual" | "snapshot";
  /** Follows "queued", as in "in Slurm". */
  queue?: string;
  /** The result is what the run in progress has found so far. */
  interim?: boolean;
  started?: number;
  estimate?: number;
  outcome?: Outcome;
  summary?: string;
  finished?: number;
}

export interface Project {
  root: string;
  tools: string[];
  problem: Failure | null;
  paused?: boolean;
  remote: {
    host: string;
    state: "connecting" | "connected" | "lost" | "login";
    message: string | null;
    hint: string | null;
  } | null;
}

interface Call extends Place {
  function: string;
}

export interface Access extends Call {
  kind: "read" | "write";
  callers?: Call[];
}

export interface RaceData {
  races?: { variable: string; declared: Place | null; accesses: Access[] }[];
  not_run?: unknown[];
  not_instrumented?: string[];
}

/** The whole program after some change. */
export interface Outlook {
  gain: number;
  work: number;
  span: number;
}

export interface Site extends Place {
  kind: string;
  function: string;
  callee: string;
  count: number;
  count_on_span: number;
  work: number;
  span: number;
  on_span: number;
  local_work: number;
  local_span: number;
  parallelism: number;
  what_if: { exact: boolean; twice_as_fast: Outlook; fully_parallel: Outlook };
  previous: { work: number } | null;
}

export interface Advice extends Place, Outlook {
  strategy: string;
  title: string;
  why: string;
  exact: boolean;
}

export interface Profile {
  unit: "instructions" | "nanoseconds";
  work: number;
  span: number;
  burdened_span: number;
  parallelism: number;
  locked: number;
  speedup: { cores: number; least: number; most: number; burdened: number };
  previous: { work: number; span: number } | null;
  advice: Advice[];
  critical_path: (Place & { callee: string | null; on_span: number })[];
  sites: Site[];
}

export interface Scaling {
  runs?: { workers: number; seconds: number; speedup: number }[];
  causes?: { cause: string; why: string }[];
}

/** Keys and values as the engine sends them. A value that has not changed keeps its identity. */
export type Board = Readonly<Record<string, unknown>>;

export function withChanges(board: Board, changes: Board): Board {
  return Object.fromEntries(
    Object.entries({ ...board, ...changes }).filter(([, value]) => value !== null),
  );
}

export function projectOf(board: Board): Project | undefined {
  return board.project as Project | undefined;
}

export function toolsOf(board: Board): string[] {
  return projectOf(board)?.tools ?? [];
}

export function statusOf(board: Board, tool: string): Status | undefined {
  return board[`status/${tool}`] as Status | undefined;
}

export function resultOf<Data = unknown>(board: Board, tool: string): Result<Data> | undefined {
  return board[`result/${tool}`] as Result<Data> | undefined;
}

export function consoleOf(board: Board, tool: string): string {
  return (board[`console/${tool}`] as string | undefined) ?? "";
}

export function profileOf(board: Board): Profile | undefined {
  const data = resultOf<Profile>(board, "profile")?.data;
  return data?.sites ? data : undefined;
}

/** The part of the run that was analysed, if it was not all. */
export function partOf(result: Result | undefined): string | undefined {
  return (result?.data as { partial?: string | null } | null | undefined)?.partial ?? undefined;
}

/** A file's text as a result saw it. */
export function sourceOf(result: Result | undefined, file: string | null): string | undefined {
  return result && file !== null && Object.hasOwn(result.sources, file)
    ? result.sources[file]
    : undefined;
}
