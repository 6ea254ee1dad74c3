// Small pieces that the lab's views share.
import type { JSX } from "preact";
import { statementColor } from "../charts/colors";
import type { Measure, Report } from "./data";
import type { Results } from "./inquiry";
import type { Sheet } from "./sheets";
import { spread, time, verdictOf } from "./words";

export interface ViewProps {
  results: Results;
  /** For every number of workers, but only the host and dataset of the sheet. */
  report: Report;
  sheet: Sheet;
  /** Empty for the newest runs. */
  sweep: string;
  interval: string;
}

/** The same in every view. */
export function colorOf(report: Report, variant: string): string {
  return statementColor(report.variants.indexOf(variant) + 1);
}

/** Colours run out, so one that is used again has hollow dots and a dashed line. */
export function hasRepeatedColor(report: Report, variant: string): boolean {
  const color = colorOf(report, variant);
  return report.variants.find((each) => colorOf(report, each) === color) !== variant;
}

export function VariantName(props: { report: Report; variant: string }): JSX.Element {
  return (
    <span class="variant" title={props.variant}>
      <span
        class={hasRepeatedColor(props.report, props.variant) ? "dot repeated" : "dot"}
        style={{ color: colorOf(props.report, props.variant) }}
      />
      <span class="title">{props.variant}</span>
    </span>
  );
}

export function Time({ measure }: { measure: Measure }): JSX.Element {
  if (measure.seconds === null)
    return <span class="faint">{measure.short ? "too short" : "–"}</span>;
  return (
    <span class="time">
      {measure.best && (
        <span class="best" role="img" aria-label="fastest">
          ★{" "}
        </span>
      )}
      {measure.short && (
        <span class="short" role="img" aria-label="too short to trust">
          !{" "}
        </span>
      )}
      {measure.state === "ok" ? time(measure.seconds) : <s>{time(measure.seconds)}</s>}{" "}
      <small>{spread(measure)}</small>
    </span>
  );
}

export function Verdict({ measure }: { measure: Measure }): JSX.Element {
  const { text, tone } = verdictOf(measure);
  return <span class={`judgement ${tone}`}>{text}</span>;
}

/** Explains those marks that are on the sheet. */
export function Marks({ sheet }: { sheet: Sheet }): JSX.Element {
  const has = (mark: "best" | "short" | "unmatched"): boolean =>
    sheet.lines.some((line) => [...line.measures.values()].some((measure) => measure[mark]));
  return (
    <ul class="legend">
      <li>Times are medians, with 95% confidence; ratios have 99%.</li>
      {has("best") && <li>★ Clearly the fastest of the variants that are right.</li>}
      {has("short") && <li>! Too short to time honestly: try a larger dataset, or the caller.</li>}
      {has("unmatched") && (
        <li>≠ Its function has other loops than the reference’s, so compare the function.</li>
      )}
    </ul>
  );
}

/** An option is a value, or a value and its title. With no choice to make, it is not shown. */
export function Select(props: {
  label: string;
  options: (string | [string, string])[];
  value: string;
  onChange: (value: string) => void;
}): JSX.Element | null {
  if (props.options.length < 2) return null;
  return (
    <label>
      <span class="faint">{props.label}</span>
      <select
        aria-label={props.label}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      >
        {props.options.map((option) => {
          const [value, title] = typeof option === "string" ? [option, option] : option;
          return (
            <option key={value} value={value}>
              {title}
            </option>
          );
        })}
      </select>
    </label>
  );
}
