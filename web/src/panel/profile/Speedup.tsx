// The speed-up that work and span allow, with what was measured beside it.
import type { JSX } from "preact";
import { type Profile, type Scaling, resultOf, statusOf } from "../../model/board";
import { speedupOn } from "../../model/forecast";
import { plural, ratio } from "../../model/format";
import { isBusy } from "../../model/status";
import { FailureNotice } from "../FailureNotice";
import type { PartProps } from "./ProfileView";

const box = { left: 44, top: 10, width: 420, height: 150 };
const STEPS = 48;

/** Up to five round numbers from 1, ending at `most` or just past it. */
function ticksTo(most: number): number[] {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(most / 4)));
  const ticks = Array.from({ length: Math.ceil(most / step) }, (_, index) => (index + 1) * step);
  return step > 1 ? [1, ...ticks] : ticks;
}

function Chart({
  profile,
  runs,
  cores,
}: {
  profile: Profile;
  runs: NonNullable<Scaling["runs"]>;
  cores: number;
}): JSX.Element {
  const across = ticksTo(Math.max(4, cores, ...runs.map((run) => run.workers)));
  const right = across.at(-1) ?? 1;
  const up = ticksTo(
    Math.max(2, speedupOn(profile, right).most, ...runs.map((run) => run.speedup)),
  );
  const x = (workers: number): number => box.left + (box.width * (workers - 1)) / (right - 1);
  const y = (speedup: number): number => box.top + box.height * (1 - speedup / (up.at(-1) ?? 1));
  const counts = [
    ...new Set(
      Array.from({ length: STEPS + 1 }, (_, step) => Math.round(1 + ((right - 1) * step) / STEPS)),
    ),
  ];
  const edge = (which: "least" | "most"): string[] =>
    counts.map((count) => `${x(count)},${y(speedupOn(profile, count)[which])}`);
  return (
    <svg class="speedup" viewBox="0 0 480 196" role="img" aria-label="Speed-up against cores">
      {up.map((tick) => (
        <g key={tick}>
          <path class="grid" d={`M${box.left} ${y(tick)}h${box.width}`} />
          <text x={box.left - 6} y={y(tick) + 4} text-anchor="end">
            {tick}×
          </text>
        </g>
      ))}
      {across.map((tick) => (
        <text key={tick} x={x(tick)} y={y(0) + 15} text-anchor="middle">
          {tick}
        </text>
      ))}
      <path class="grid" d={`M${box.left} ${y(0)}h${box.width}`} />
      <text x={box.left + box.width / 2} y={y(0) + 31} text-anchor="middle">
        cores
      </text>
      <polygon class="band" points={[...edge("most"), ...edge("least").reverse()].join(" ")} />
      <path class="target" d={`M${x(cores)} ${box.top}v${box.height}`} />
      <polyline
        class="measured"
        points={runs.map((run) => `${x(run.workers)},${y(run.speedup)}`).join(" ")}
      />
      {runs.map((run) => (
        <circle key={run.workers} cx={x(run.workers)} cy={y(run.speedup)} r="4">
          <title>
            {ratio(run.speedup)}× on {plural(run.workers, "core")}
          </title>
        </circle>
      ))}
    </svg>
  );
}

export function Speedup({ profile, board, host, cores }: PartProps): JSX.Element {
  const status = statusOf(board, "scale");
  const result = resultOf<Scaling>(board, "scale");
  const runs = result?.data?.runs ?? [];
  const last = runs.at(-1);
  return (
    <section>
      <div class="heading">
        <h3>Speed-up</h3>
        {host.runOnce && (
          <button
            disabled={isBusy(status)}
            onClick={() => host.runOnce?.("scale")}
            title="Times the program on each number of cores"
          >
            {isBusy(status) ? "Measuring…" : last ? "Measure again" : "Measure it"}
          </button>
        )}
      </div>
      <p class="legend">
        <span class="swatch band" /> what work and span allow
        {last && (
          <>
            <span class="swatch dot" /> measured{status?.stale && ", before the last change"}:{" "}
            {ratio(last.speedup)}× on {plural(last.workers, "core")}
          </>
        )}
      </p>
      <Chart profile={profile} runs={runs} cores={cores} />
      {result?.failure && (
        <FailureNotice origin={{ tool: "scale", host }} failure={result.failure} withLog={true} />
      )}
      {result?.data?.causes?.map(({ cause, why }) => (
        <p key={cause}>{why}</p>
      ))}
    </section>
  );
}
