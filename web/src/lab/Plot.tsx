// A line for each variant, with whiskers; and the same numbers as a table.
import type { JSX } from "preact";
import { usePage } from "../panel/parts";
import type { Report } from "./data";
import { VariantName, colorOf, hasRepeatedColor } from "./parts";

const box = { left: 66, top: 12, width: 590, height: 210 };
const MOST_LABELS = 22;

export interface Step {
  /** From 0 at the left edge to 1 at the right. */
  at: number;
  label: string;
  note?: string;
}

export interface Point {
  step: Step;
  value: number;
  low: number;
  high: number;
  text: string;
  note: string;
}

interface PlotProps {
  report: Report;
  title: string;
  across: string;
  steps: Step[];
  series: { variant: string; points: Point[] }[];
  word: (value: number) => string;
  /** A dashed line to compare with. */
  ideal?: { at: number; value: number }[];
}

/** Round numbers from 0, ending at `most` or just past it. */
function ticksTo(most: number): number[] {
  const power = 10 ** Math.floor(Math.log10(most / 5));
  const step = power * ([1, 2, 5].find((each) => each * power * 5 >= most) ?? 10);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

/** Those whose labels have room, starting from the last. */
function labelled(steps: Step[]): Step[] {
  let last = Infinity;
  return steps.toReversed().filter(({ at }) => {
    const fits = last - at >= 0.999 / MOST_LABELS;
    if (fits) last = at;
    return fits;
  });
}

function Chart({ report, title, across, steps, series, word, ideal }: PlotProps): JSX.Element {
  const highest = series
    .flatMap(({ points }) => points)
    .reduce((most, { value, high }) => Math.max(most, Math.min(high, 1.25 * value)), 0);
  const ticks = ticksTo(highest || 1);
  const top = ticks.at(-1) ?? 1;
  const x = (at: number): number => box.left + 14 + (box.width - 28) * at;
  const y = (value: number): number => box.top + box.height * (1 - value / top);
  return (
    <svg class="plot" viewBox="0 0 670 262" role="img" aria-label={title}>
      <clipPath id="lab-plot">
        <rect x={box.left} y={box.top - 6} width={box.width} height={box.height + 12} />
      </clipPath>
      {ticks.map((tick) => (
        <g key={tick}>
          <path class="grid" d={`M${box.left} ${y(tick)}h${box.width}`} />
          <text x={box.left - 6} y={y(tick) + 4} text-anchor="end">
            {word(tick)}
          </text>
        </g>
      ))}
      {labelled(steps).map(({ at, label }) => (
        <text key={label} x={x(at)} y={y(0) + 16} text-anchor="middle">
          {label}
        </text>
      ))}
      <text x={x(0.5)} y={y(0) + 34} text-anchor="middle">
        {across.toLowerCase()}
      </text>
      <g clip-path="url(#lab-plot)">
        {ideal && (
          <polyline
            class="ideal"
            points={ideal.map(({ at, value }) => `${x(at)},${y(value)}`).join(" ")}
          />
        )}
        {series.map(({ variant, points }) => (
          <g
            key={variant}
            class={hasRepeatedColor(report, variant) ? "series repeated" : "series"}
            style={{ color: colorOf(report, variant) }}
          >
            <polyline
              points={points.map(({ step, value }) => `${x(step.at)},${y(value)}`).join(" ")}
            />
            {points.map(({ step, value, low, high, text, note }) => (
              <g key={step.label}>
                <title>{`${variant}: ${text} ${note}`}</title>
                <path d={`M${x(step.at)} ${y(low)}V${y(high)}`} />
                <circle cx={x(step.at)} cy={y(value)} r={steps.length > 40 ? 2 : 3.5} />
              </g>
            ))}
          </g>
        ))}
      </g>
    </svg>
  );
}

export function Plot(props: PlotProps & { isLastFirst?: boolean }): JSX.Element {
  const { report, series } = props;
  const [steps, more] = usePage(
    props.isLastFirst ? props.steps.toReversed() : props.steps,
    () => false,
  );
  return (
    <>
      <h3>{props.title}</h3>
      <p class="legend keys">
        {series.map(({ variant }) => (
          <VariantName key={variant} report={report} variant={variant} />
        ))}
        {props.ideal && <span class="variant ideal">ideal</span>}
      </p>
      <Chart {...props} />
      <table class="figures" aria-label={props.title}>
        <thead>
          <tr>
            <th>{props.across}</th>
            {series.map(({ variant }) => (
              <th key={variant}>
                <VariantName report={report} variant={variant} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {steps.map((step) => (
            <tr key={step.label}>
              <th scope="row">
                {step.label} <small>{step.note}</small>
              </th>
              {series.map(({ variant, points }) => {
                const point = points.find((each) => each.step === step);
                return (
                  <td key={variant}>
                    {point?.text ?? "–"} <small>{point?.note}</small>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
