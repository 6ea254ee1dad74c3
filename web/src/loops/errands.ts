// Suggest, Measure and Apply: each takes a while, and ends in a message.
import { ratio } from "../model/format";
import type { Tone } from "../model/status";
import type { Measurement } from "./engine";

export interface Message {
  tone: Tone;
  text: string;
}

const CLEAR_RATIO = 1.05;

function time(seconds: number): string {
  return seconds < 1
    ? `${Number((seconds * 1000).toPrecision(3))} ms`
    : `${seconds.toPrecision(3)} s`;
}

export function messageOfMeasurement({
  original,
  seconds,
  fault,
  is_checked,
}: Measurement): Message {
  if (fault || seconds === null) return { tone: "bad", text: `This version failed: ${fault}.` };
  if (!original) return { tone: "doubtful", text: "The program's run never reaches this nest." };
  const gain = original / seconds;
  const verdict =
    gain > CLEAR_RATIO
      ? `${ratio(gain)} times as fast`
      : gain < 1 / CLEAR_RATIO
        ? `${ratio(1 / gain)} times as slow`
        : "no clear difference";
  return {
    tone: gain > CLEAR_RATIO ? "good" : "doubtful",
    text: `${time(seconds)}, against ${time(original)} as written: ${verdict}. ${is_checked ? "The output is the same." : "The program prints no result to compare."}`,
  };
}

export function messageOfError(error: unknown): Message {
  return { tone: "bad", text: error instanceof Error ? error.message : String(error) };
}
