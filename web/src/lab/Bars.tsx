// Each interval's time in each variant, as bars with their intervals of confidence.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Choice, usePage } from "../panel/parts";
import type { Measure } from "./data";
import { Marks, Time, VariantName, Verdict, type ViewProps, colorOf } from "./parts";
import type { Line } from "./sheets";
import { estimate } from "./words";

const scales = ["One scale", "A scale for each interval"] as const;

function longestIn(lines: Line[]): number {
  return lines
    .flatMap((line) => [...line.measures.values()])
    .reduce((most, { seconds }) => Math.max(most, seconds ?? 0), Number.MIN_VALUE);
}

function Bar(props: { measure: Measure; longest: number; color: string }): JSX.Element {
  const { seconds, low, high, state, runs } = props.measure;
  // A whisker may be many times its bar, so it has a little room and is then cut off.
  const at = (value: number): number => Math.min(100, (90 * value) / props.longest);
  return (
    <span class="track" title={estimate(props.measure)}>
      {seconds !== null && (
        <span
          class={state === "ok" ? "length" : "length void"}
          style={{ width: `${at(seconds)}%`, "--color": props.color }}
        />
      )}
      {state === "ok" && runs > 1 && low !== null && high !== null && (
        <span class="whisker" style={{ left: `${at(low)}%`, width: `${at(high) - at(low)}%` }} />
      )}
    </span>
  );
}

export function Bars({ report, sheet }: ViewProps): JSX.Element {
  const [scale, setScale] = useState<(typeof scales)[number]>("One scale");
  const [lines, more] = usePage(sheet.lines, () => false);
  const longest = longestIn(sheet.lines);
  return (
    <>
      <Choice label="Scale" options={scales} value={scale} onChange={setScale} />
      <div class="bars">
        {lines.map((line) => (
          <section key={line.interval} aria-label={line.interval}>
            <h4>{line.interval}</h4>
            {[...line.measures.values()].map((measure) => (
              <div key={measure.variant}>
                <VariantName report={report} variant={measure.variant} />
                <Bar
                  measure={measure}
                  longest={scale === "One scale" ? longest : longestIn([line])}
                  color={colorOf(report, measure.variant)}
                />
                <Time measure={measure} />
                <Verdict measure={measure} />
              </div>
            ))}
          </section>
        ))}
      </div>
      {more}
      <Marks sheet={sheet} />
    </>
  );
}
