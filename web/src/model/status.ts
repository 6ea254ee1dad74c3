// The tools' states in words.
import {
  type Board,
  type RaceData,
  type Result,
  type Status,
  partOf,
  projectOf,
  resultOf,
  statusOf,
  toolsOf,
} from "./board";
import { baseName, duration, plural } from "./format";

/** Each has a colour, and a sign of its own for those who cannot see that. */
export type Tone = "good" | "bad" | "doubtful" | "busy" | "idle";

export interface Verdict {
  tone: Tone;
  words: string;
  /** How old the result is, or how long is left. May be empty. */
  time: string;
  /** From 0 to 1, while a tool with an estimate is at work. */
  progress?: number;
  /** The tool that has most to say. */
  tool?: string;
}

const BAD_SETTINGS = "heddle.yaml needs mending";

export function isBusy(status: Status | undefined): boolean {
  return status?.state === "waiting" || status?.state === "queued" || status?.started !== undefined;
}

/** `now` is in seconds since 1970. */
export function ageOf(status: Status, now: number): string {
  if (status.finished === undefined) return "";
  return now - status.finished < 5 ? "just now" : `${duration(now - status.finished)} ago`;
}

function busyVerdict(status: Status, now: number): Verdict {
  if (status.state === "queued") return { tone: "busy", words: "queued", time: status.queue ?? "" };
  const spent = now - (status.started ?? now);
  const left = (status.estimate ?? 0) - spent;
  const time =
    left > 0 ? `about ${duration(left)} left` : spent >= 2 ? `for ${duration(spent)}` : "";
  const progress = status.estimate ? Math.min(1, spent / status.estimate) : undefined;
  if (!status.interim) return { tone: "busy", words: status.state, time, progress };
  const doing = [status.state, time, status.stale && "stale"].filter(Boolean).join(", ");
  return {
    tone: "bad",
    words: status.summary ?? "",
    time: doing.replace(", for", " for"),
    progress,
  };
}

export function hasError(result: Result | undefined): boolean {
  return !!result?.findings.some(({ level }) => level === "error");
}

/** Why "no races" is less than good news, which the summary does not say. */
function caveatOf(result: Result | undefined): string | undefined {
  const { not_run, not_instrumented } = (result?.data ?? {}) as RaceData;
  if (not_run?.length) return `${plural(not_run.length, "parallel construct")} never ran`;
  if (not_instrumented?.length) return "some code was not checked";
  const warnings = result?.findings.filter(({ level, why }) => level === "warning" && !why);
  return warnings?.length ? `it has ${plural(warnings.length, "warning")}` : undefined;
}

export function toolVerdict(board: Board, tool: string, now: number): Verdict {
  const status = statusOf(board, tool);
  if (!status || status.state === "idle") return { tone: "idle", words: "not run", time: "" };
  if (isBusy(status)) return busyVerdict(status, now);
  const time = `${ageOf(status, now)}${status.stale ? ", stale" : ""}`;
  if (status.state === "build-error") return { tone: "bad", words: "build error", time };
  const result = resultOf(board, tool);
  if (result?.failure?.kind === "config") return { tone: "bad", words: BAD_SETTINGS, time };
  if (status.state === "failed") return { tone: "doubtful", words: "no answer", time };
  const words = status.summary ?? "done";
  if (status.state === "findings")
    return { tone: hasError(result) || !result?.doubtful ? "bad" : "doubtful", words, time };
  const caveat = tool === "race" && caveatOf(result);
  if (caveat) return { tone: "doubtful", words: `${words}, but ${caveat}`, time };
  const isDoubtful = result?.doubtful || partOf(result);
  return { tone: isDoubtful ? "doubtful" : status.stale ? "idle" : "good", words, time };
}

function troubleOf(board: Board): Verdict | undefined {
  const project = projectOf(board);
  if (!project) return { tone: "busy", words: "Starting", time: "" };
  if (project.problem?.kind === "system") return { tone: "bad", words: "Cannot run", time: "" };
  const culprit = baseName(project.problem?.file ?? "heddle.yaml");
  if (project.problem) return { tone: "bad", words: `${culprit} needs mending`, time: "" };
  const remote = project.remote;
  if (!remote || remote.state === "connected") return undefined;
  return remote.state === "connecting"
    ? { tone: "busy", words: `Connecting to ${remote.host}`, time: "" }
    : { tone: "doubtful", words: `No connection to ${remote.host}`, time: "" };
}

/** Its doubts, such as that threads are not profiled, take nothing from "no races". */
function isAboutSpeed(tool: string): boolean {
  return tool === "profile" || tool === "scale";
}

/** A fault is told at once, while good news waits for every tool. */
export function overallVerdict(board: Board, now: number): Verdict {
  const all = toolsOf(board).map((tool) => ({ ...toolVerdict(board, tool, now), tool }));
  const stateOf = (tool: string): string | undefined => statusOf(board, tool)?.state;
  const working = all.find(({ tone, words }) => tone === "busy" && words !== "waiting");
  const chosen =
    all.find(({ tone }) => tone === "bad") ??
    all.find(({ tool }) => stateOf(tool) === "failed") ??
    working ??
    all.find(({ tone }) => tone === "busy") ??
    all.find(({ tool }) => stateOf(tool) === "findings") ??
    all.find(({ tone, tool }) => tone === "doubtful" && !isAboutSpeed(tool)) ??
    all.find(({ tool }) => partOf(resultOf(board, tool))) ??
    all[0];
  const trouble = troubleOf(board);
  if (trouble || !chosen) return trouble ?? { tone: "idle", words: "No project here", time: "" };
  const speaksForItself =
    ["build error", BAD_SETTINGS].includes(chosen.words) ||
    (chosen.tool === "race" && /race|deadlock/.test(chosen.words));
  const words = speaksForItself ? chosen.words : `${chosen.tool}: ${chosen.words}`;
  if (!projectOf(board)?.paused) return { ...chosen, words };
  return {
    ...chosen,
    tone: chosen.tone === "good" ? "idle" : chosen.tone,
    words: `paused · ${words}`,
  };
}
