// What lies over the chosen projection: handles, chosen points, and the marks of a drag's stops.
import type { JSX } from "preact";
import { acts } from "./acts";
import type { Verdict } from "./engine";
import { type Box, boxAround } from "./geometry";
import type { Grip, Stop } from "./grips";
import type { Hold } from "./hold";
import { placeOf } from "./layout";

const hints = {
  corner: "Drag to skew; with Alt, to reshape",
  side: "Drag out to spread, in to pack, or past the other side to reverse",
  turn: "Drag a quarter turn to interchange the loops",
  body: "",
  label: "",
};

/** An outer loop counts for more than any number of inner ones. */
function merit({ loops }: Verdict): number {
  return loops.reduce((sum, { parallel, beta }) => sum + (parallel ? 100 ** -beta.length : 0), 0);
}

export function Handles({ grips }: { grips: Grip[] }): JSX.Element {
  return (
    <>
      {grips.map(({ kind, name, at }, index) => (
        <g
          key={name}
          class={`handle ${kind}`}
          data-grip={index}
          data-name={name}
          transform={`translate(${at.x} ${at.y})`}
        >
          <title>{hints[kind]}</title>
          <circle class="reach" r={11} />
          {kind === "corner" && <path d="M0 -8L8 0L0 8L-8 0Z" />}
          {kind === "side" && (
            <rect
              x={-3}
              y={-9}
              width={6}
              height={18}
              rx={3}
              transform={name === "top side" ? "rotate(90)" : undefined}
            />
          )}
          {kind === "turn" && <circle r={8} />}
          {kind === "turn" && <path class="sign" d="M-4 1a4 4 0 1 1 4 3.2M-6 -1l2 2.4l2.4 -2" />}
        </g>
      ))}
    </>
  );
}

export function Band({ box }: { box: Box }): JSX.Element {
  return <rect class="band" {...box} rx={5} />;
}

export function Region({ hold }: { hold: Hold }): JSX.Element {
  const { projection, gesture, xs, ys } = hold;
  const box = boxAround(
    [0, 1].map((end) => placeOf(projection, gesture.piece, xs[end] ?? 0, ys[end] ?? 0)),
    13,
  );
  return (
    <>
      <rect class="band region" data-region {...box} rx={5}>
        <title>Drag these points away to cut them off</title>
      </rect>
      <g
        class="tile-button"
        data-tile
        transform={`translate(${box.x + box.width + 4} ${box.y - 22})`}
      >
        <rect width={70} height={21} rx={5} />
        <text x={35} y={14.5}>
          {acts.tile(hold).title}
        </text>
      </g>
    </>
  );
}

export function Marks(props: {
  stops: Stop[];
  current?: Stop;
  verdicts: Map<Stop, Verdict>;
  now: Verdict;
}): JSX.Element {
  const marks = props.stops.map((stop, index) => {
    const verdict = props.verdicts.get(stop);
    const kind = !verdict
      ? "unknown"
      : verdict.illegal
        ? "illegal"
        : merit(verdict) > merit(props.now)
          ? "parallel"
          : "legal";
    const state = `${kind}${stop === props.current ? " current" : ""}`;
    if (stop.zone)
      return (
        <rect
          key={index}
          class={`zone ${state}${stop.isNewLoop ? " new" : ""}`}
          {...stop.zone}
          rx={5}
        />
      );
    return (
      verdict && (
        <g key={index} class={`mark ${state}`} transform={`translate(${stop.at.x} ${stop.at.y})`}>
          {kind === "illegal" ? <path d="M-3 -3l6 6M3 -3l-6 6" /> : <circle r={6} />}
        </g>
      )
    );
  });
  return <g class="marks">{marks}</g>;
}
