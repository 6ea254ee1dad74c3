// Times and verdicts as a reader sees them.
import { plural, ratio } from "../model/format";
import type { Tone } from "../model/status";
import type { Measure, Setting } from "./data";

type Estimate = Pick<Measure, "seconds" | "low" | "high" | "runs">;

/** 1.05 s and 104 µs: three digits, since variants may differ by a few percent. */
export function time(seconds: number): string {
  const units = ["s", "ms", "µs", "ns"];
  let unit = 0;
  for (; seconds > 0 && seconds < 0.9995 && unit < units.length - 1; unit++) seconds *= 1000;
  return seconds ? `${ratio(seconds)} ${units[unit] ?? ""}` : "0";
}

/** Half of the interval of confidence, as a share of the median; empty if there is none. */
export function spread({ seconds, low, high, runs }: Estimate): string {
  if (runs < 2 || !seconds || low === null || high === null) return "";
  const percent = (50 * (high - low)) / seconds;
  return percent > 99 ? "±>99%" : `±${Math.ceil(percent)}%`;
}

export function estimate({ seconds, low, high, runs }: Estimate): string {
  if (seconds === null) return "No time";
  const range = runs < 2 || low === null || high === null ? "" : `${time(low)} to ${time(high)}`;
  return `${time(seconds)}, the median of ${plural(runs, "run")}${range && ` (${range}, with 95% confidence)`}`;
}

export function verdictOf(measure: Measure): { text: string; tone: Tone } {
  if (measure.state !== "ok") return { text: measure.state, tone: "bad" };
  if (measure.unmatched) return { text: "≠ other loops", tone: "doubtful" };
  const { verdict, ratio: share } = measure;
  if (!share || (verdict !== "faster" && verdict !== "slower"))
    return { text: verdict ?? "", tone: "idle" };
  return {
    text: `${ratio(Math.max(share, 1 / share))}× ${verdict}`,
    tone: measure.short ? "idle" : verdict === "faster" ? "good" : "bad",
  };
}

export function faultOf({ variant, state, message }: Measure): string {
  return `${variant} ${state === "wrong" ? "is wrong" : "failed"}${message ? `: ${message}` : ""}`;
}

/** How it compares with the reference, as a sentence; or empty. */
export function comparisonOf(measure: Measure): string {
  const { verdict, ratio: share, ratio_low: low, ratio_high: high } = measure;
  const other = measure.reference ?? "";
  if (measure.state !== "ok") return faultOf(measure);
  if (measure.unmatched) return `Its function has other loops than in ${other}.`;
  if (verdict === "not interleaved")
    return `It is from another sweep than ${other}; run both for a verdict.`;
  if (verdict === "too few runs") return `There are too few runs to tell it from ${other}.`;
  if (!share || !low || !high) return "";
  const range = (from: number, to: number): string =>
    `(${ratio(from)} to ${ratio(to)}, with 99% confidence)`;
  if (verdict === "faster")
    return `It is ${ratio(1 / share)} times as fast as ${other} ${range(1 / high, 1 / low)}.`;
  return verdict === "slower"
    ? `It takes ${ratio(share)} times as long as ${other} ${range(low, high)}.`
    : `No clear difference from ${other}: ${ratio(share)} times the time ${range(low, high)}.`;
}

export function settingName({ host, dataset, workers }: Setting): string {
  return `${dataset} on ${host}, ${plural(workers, "worker")}`;
}
