// An interval's time in each sweep.
import type { JSX } from "preact";
import type { Past } from "./data";
import { Awaited, useInquiry } from "./inquiry";
import type { ViewProps } from "./parts";
import { Plot, type Step } from "./Plot";
import { distinct, settingOf } from "./sheets";
import { spread, time } from "./words";

/** A commit with edits on top of it has a plus. */
function occasionOf({ started, commit }: Past): string {
  const short = commit ? `, ${commit.slice(0, 8)}${commit.includes("+") ? "+" : ""}` : "";
  return started.slice(0, "YYYY-MM-DD hh:mm".length) + short;
}

function Course({ report, interval, rows }: ViewProps & { rows: Past[] }): JSX.Element {
  const sweeps = [...new Map(rows.map((row) => [row.sweep, row])).values()];
  const steps = new Map<number, Step>(
    sweeps.map((row, index) => {
      const at = sweeps.length > 1 ? index / (sweeps.length - 1) : 0.5;
      return [row.sweep, { at, label: String(row.sweep), note: occasionOf(row) }];
    }),
  );
  // Variants that the report lacks get colours after its own.
  const variants = distinct([...report.variants, ...rows.map((row) => row.variant)]);
  const series = variants.flatMap((variant) => {
    const points = rows.flatMap((row) => {
      const { seconds: value, low, high } = row;
      const step = row.variant === variant && steps.get(row.sweep);
      return step ? { step, value, low, high, text: time(value), note: spread(row) } : [];
    });
    return points.length ? { variant, points } : [];
  });
  if (!series.length) return <p class="faint">No run that was right has timed this interval.</p>;
  return (
    <>
      <Plot
        report={{ ...report, variants }}
        title={`Time of ${interval} in each sweep`}
        across="Sweep"
        steps={[...steps.values()]}
        series={series}
        word={(value) => time(value).replace(/\.0+ |(\.\d)0 /, "$1 ")}
        isLastFirst
      />
      <p class="legend">Times are medians, with 95% confidence. Wrong variants are left out.</p>
    </>
  );
}

export function History(props: ViewProps): JSX.Element {
  const query = { ...settingOf(props.sheet), word: props.interval };
  return (
    <Awaited reply={useInquiry(props.results, "history", query)}>
      {({ rows }) => <Course {...props} rows={rows} />}
    </Awaited>
  );
}
