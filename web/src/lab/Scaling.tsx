// An interval's speed-up against workers, for each variant that is right.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { plural, ratio } from "../model/format";
import { Choice } from "../panel/parts";
import type { Measure } from "./data";
import type { ViewProps } from "./parts";
import { Plot, type Point, type Step } from "./Plot";
import { distinct, referenceOf } from "./sheets";
import { time } from "./words";

const bases = ["Over itself", "Over the reference"] as const;

function pointOf(measure: Measure, base: number, step: Step): Point {
  const seconds = measure.seconds ?? base;
  const value = base / seconds;
  return {
    step,
    value,
    low: base / (measure.high ?? seconds),
    high: base / Math.max(measure.low ?? seconds, seconds / 100),
    text: `${measure.short ? "! " : ""}${ratio(value)}×`,
    note: time(seconds),
  };
}

export function Scaling({ report, sheet, interval }: ViewProps): JSX.Element {
  const [over, setOver] = useState<(typeof bases)[number]>("Over itself");
  const here = report.rows.filter((row) => row.interval === interval);
  const usable = here.filter((row) => row.state === "ok" && row.seconds);
  const counts = distinct(usable.map((row) => row.workers)).sort((a, b) => a - b);
  const [fewest = 1, most = 1] = [counts[0], counts.at(-1)];
  if (counts.length < 2)
    return (
      <p class="faint">
        A speed-up needs times for two numbers of workers or more, as from{" "}
        <code>heddle lab run --workers 1,2,4</code>.
      </p>
    );
  const reference = referenceOf(sheet);
  const isOwn = over === "Over itself" || reference === undefined;
  const at = (workers: number): number => (workers - fewest) / (most - fewest);
  const steps = new Map(counts.map((count) => [count, { at: at(count), label: String(count) }]));
  const series = report.variants.flatMap((variant) => {
    const base = usable.find(
      (row) => row.workers === fewest && row.variant === (isOwn ? variant : reference),
    )?.seconds;
    const points = usable.flatMap((row) => {
      const step = steps.get(row.workers);
      const isOnLine = row.variant === variant && (isOwn || !row.unmatched);
      return base && step && isOnLine ? pointOf(row, base, step) : [];
    });
    return points.length ? { variant, points } : [];
  });
  const missing = distinct(here.map((row) => row.variant)).filter(
    (variant) => !series.some((each) => each.variant === variant),
  );
  const ideal = [fewest, most].map((count) => ({ at: at(count), value: count / fewest }));
  const start = `${isOwn ? "each variant’s own time" : reference} on ${plural(fewest, "worker")}`;
  return (
    <>
      {reference && <Choice label="Speed-up" options={bases} value={over} onChange={setOver} />}
      <Plot
        report={report}
        title={`Speed-up of ${interval} (${sheet.dataset} on ${sheet.host}), over ${start}`}
        across="Workers"
        steps={[...steps.values()]}
        series={series}
        word={(value) => `${Number(value.toPrecision(3))}×`}
        ideal={isOwn ? ideal : undefined}
      />
      <ul class="legend">
        <li>Whiskers show the 95% confidence of each point’s own time.</li>
        {usable.some((row) => row.short) && <li>! Too short to time honestly.</li>}
        {missing.length > 0 && (
          <li>Left out as wrong, failed or with nothing to compare: {missing.join(", ")}.</li>
        )}
      </ul>
    </>
  );
}
