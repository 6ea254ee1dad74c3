// One trace, or two on one scale of time, with what is said of the first beside them.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../model/board";
import { ratio } from "../model/format";
import { Choice, Notice, type Origin } from "../panel/parts";
import { type Answer, useAnswer, usePulse } from "../panel/asking";
import { Chart } from "./Chart";
import {
  type Range,
  type Summary,
  type TraceEntry,
  type Traces,
  type View,
  shifted,
  span,
} from "./data";
import { Diagnoses, Histogram, Waits } from "./Digest";
import { NAMES, placesAt, stateNames } from "./layout";
import { Sensors } from "./Sensors";
import { type Choices, titleOf } from "./Toolbar";

const LANES = 16; // at a time
const LIVE_MS = 300;
const REPLAY_MS = 8000;

interface StageProps {
  traces: Traces;
  origin: Origin;
  entry: TraceEntry;
  other?: TraceEntry;
  choices: Choices;
}

function useWidth(): [{ current: HTMLDivElement | null }, number] {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() =>
      setWidth(Math.max(100, (element.current?.clientWidth ?? 0) - NAMES - 10)),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}

/** From 0 to 1 while it plays; and a switch. */
function useReplay(): [number | undefined, () => void] {
  const [start, setStart] = useState<number>();
  usePulse(start !== undefined, 40);
  const progress = start === undefined ? undefined : (Date.now() - start) / REPLAY_MS;
  useEffect(() => {
    if (progress !== undefined && progress >= 1) setStart(undefined);
  });
  return [progress, () => setStart(start === undefined ? Date.now() : undefined)];
}

function useSummary(
  { traces, choices }: StageProps,
  entry: TraceEntry | undefined,
  pulse: number,
): Answer<Summary> {
  const which = entry && {
    name: entry.name,
    isCompensated: choices.times === "compensated" && !entry.is_live,
  };
  return useAnswer(which && (() => traces.summarize(which)), [
    which,
    entry?.is_live,
    entry?.is_live && pulse >> 2,
  ]);
}

function useView(
  props: StageProps,
  entry: TraceEntry | undefined,
  pulse: number,
  range: Range,
  width: number,
  first: number,
  lanes = LANES,
): Answer<View> {
  const { traces, choices } = props;
  const which =
    entry && width
      ? { name: entry.name, isCompensated: choices.times === "compensated" && !entry.is_live }
      : undefined;
  const viewport = {
    range,
    width: (width * (range.to - Math.max(0, range.from))) / (range.to - range.from),
    ofProcessors: choices.lanes === "processors",
    first,
    lanes,
  };
  return useAnswer(which && (() => traces.view(which, viewport)), [
    which,
    viewport,
    entry?.is_live && pulse,
  ]);
}

function Caption({
  entry,
  summary,
  children,
}: {
  entry: TraceEntry;
  summary?: Summary;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="caption">
      <strong>{titleOf(entry)}</strong>
      {summary && (
        <span class="faint">
          {span(summary.seconds * 1e9)}
          {!summary.is_compensated &&
            `, or ${span(summary.compensation.seconds * 1e9)} without the recording`}
          ; average parallelism {ratio(summary.average_parallelism)}
        </span>
      )}
      <span class="spring" />
      {children}
    </div>
  );
}

function Pager({
  view,
  first,
  onFirst,
}: {
  view?: View;
  first: number;
  onFirst: (first: number) => void;
}): JSX.Element | null {
  if (!view || (view.lane_count <= LANES && !first)) return null;
  return (
    <span>
      <button aria-label="Earlier lanes" disabled={!first} onClick={() => onFirst(first - LANES)}>
        ↑
      </button>{" "}
      {first + 1} to {first + view.lanes.length} of {view.lane_count}{" "}
      <button
        aria-label="Later lanes"
        disabled={first + LANES >= view.lane_count}
        onClick={() => onFirst(first + LANES)}
      >
        ↓
      </button>
    </span>
  );
}

function Legend({ lanes }: Pick<Choices, "lanes">): JSX.Element {
  return (
    <p class="states faint">
      {lanes === "processors" && (
        <span>A colour is a thread, or a program if there are several.</span>
      )}
      {lanes === "threads" &&
        Object.entries(stateNames).map(([state, name]) => (
          <span key={state}>
            <i class={state} /> {name}
          </span>
        ))}
      <span>∿ too dense to draw</span>
      <span>Scroll to zoom, drag to pan, and drag on the ruler to measure.</span>
    </p>
  );
}

function Side(props: StageProps & { summary?: Summary; children: ComponentChildren }): JSX.Element {
  const { summary, origin, traces } = props;
  const [page, setPage] = useState<"summary" | "sensors">("summary");
  const [picks, setPicks] = useState(new Map<string, boolean>());
  const onPick = (name: string, isOn: boolean): void =>
    void traces.pick(name, isOn).then(() => setPicks(new Map(picks).set(name, isOn)));
  const outline =
    summary?.outline.map((entry) => ({ ...entry, is_on: picks.get(entry.name) ?? entry.is_on })) ??
    [];
  return (
    <aside>
      <Choice
        label="Side"
        options={["summary", "sensors"] as const}
        value={page}
        onChange={setPage}
      />
      {page === "sensors" && summary && (
        <Sensors outline={outline} origin={origin} onPick={onPick} />
      )}
      {page === "summary" && summary && (
        <>
          <Diagnoses summary={summary} origin={origin} />
          {props.children}
          <Waits summary={summary} origin={origin} />
        </>
      )}
    </aside>
  );
}

/** What is added to the first trace's times to give the second's. */
function offsetOf(choices: Choices, durations: number[], pinned: (number | undefined)[]): number {
  const [one = 0, other = one] =
    choices.alignment === "ends" ? durations : choices.alignment === "starts" ? [] : pinned;
  return other - one;
}

export function Stage(props: StageProps): JSX.Element {
  const { entry, other, choices, origin } = props;
  const [holder, width] = useWidth();
  const [chosen, setChosen] = useState<Range>();
  const [lines, setLines] = useState<(number | undefined)[]>([]);
  const [pinned, setPinned] = useState(lines);
  const [first, setFirst] = useState(0);
  const [lit, setLit] = useState<Place>();
  const [progress, toggleReplay] = useReplay();
  const pulse = usePulse(entry.is_live || !!other?.is_live, LIVE_MS);
  useEffect(() => origin.host.followCursor?.(setLit), []);
  useEffect(() => setPinned(lines), [choices.alignment]);
  useEffect(() => setFirst(0), [choices.lanes, entry.name]);
  useEffect(() => setChosen(undefined), [entry.name]);

  const summaries = [useSummary(props, entry, pulse), useSummary(props, other, pulse)];
  const [own = 0, others = 0] = summaries.map(({ value }) => (value?.seconds ?? 0) * 1e9);
  const offset = other ? offsetOf(choices, [own, others], pinned) : 0;
  const whole = {
    from: Math.min(0, -offset),
    to: Math.max(own, others - offset, 1) * (entry.is_live ? 1.3 : 1),
  };
  const range = chosen ?? whole;
  const views = [
    useView(props, entry, pulse, range, width, first),
    useView(props, other, pulse, shifted(range, offset), width, first),
  ];
  const [one, two] = lines;
  const measured =
    one === undefined || two === undefined || one === two
      ? undefined
      : { from: Math.min(one, two), to: Math.max(one, two) };
  const between = useView(props, measured && entry, pulse, measured ?? range, 2, 0, 0).value;
  const view = views[0]?.value;

  const playhead =
    progress === undefined ? undefined : range.from + progress * (range.to - range.from);
  const playing = playhead === undefined || !view ? [] : placesAt(view, playhead);
  useEffect(
    () => origin.host.light(origin.tool, playing, "where the threads are"),
    [JSON.stringify(playing)],
  );

  const keepInSight = (wanted?: Range): void => {
    if (!wanted || wanted.to <= wanted.from || wanted.to - wanted.from >= whole.to - whole.from)
      return setChosen(undefined);
    setChosen(
      shifted(wanted, Math.max(0, whole.from - wanted.from) + Math.min(0, whole.to - wanted.to)),
    );
  };
  const chart = (index: number, shown: TraceEntry, by: number): JSX.Element => {
    const { value, complaint } = views[index] ?? {};
    if (!value)
      return complaint ? (
        <Notice tone="doubtful" title={complaint} />
      ) : (
        <p class="caption faint">Opening…</p>
      );
    if (!value.lane_count && choices.lanes === "processors")
      return <p class="caption faint">This trace has no view from the kernel.</p>;
    const move = (time: number | undefined, sign: number): number | undefined =>
      time === undefined ? time : time + sign * by;
    return (
      <Chart
        title={`Timeline of ${titleOf(shown)}`}
        view={value}
        scale={{ ...shifted(range, by), width }}
        lit={lit}
        lines={lines.map((time) => move(time, 1))}
        playhead={move(playhead, 1)}
        showsArrows={choices.showsArrows}
        onRange={(wanted) => keepInSight(wanted && shifted(wanted, -by))}
        onLines={(times) => setLines(times.map((time) => move(time, -1)))}
        onJump={(place) => origin.host.jump(origin.tool, place)}
      />
    );
  };
  return (
    <div class="stage">
      <div class="charts" ref={holder}>
        <Caption entry={entry} summary={summaries[0]?.value}>
          {measured && <output>1 to 2: {span(measured.to - measured.from)}</output>}
          <Pager view={view} first={first} onFirst={setFirst} />
          {chosen && <button onClick={() => setChosen(undefined)}>Show all</button>}
          {!entry.is_live && (
            <button onClick={toggleReplay}>{progress === undefined ? "Replay" : "Stop"}</button>
          )}
        </Caption>
        {chart(0, entry, 0)}
        {other && <Caption entry={other} summary={summaries[1]?.value} />}
        {other && chart(1, other, offset)}
        <Legend lanes={choices.lanes} />
      </div>
      <Side {...props} summary={summaries[0]?.value}>
        <Histogram
          times={(between ?? view)?.histogram ?? []}
          of={between ? "between the lines" : chosen ? "in view" : "over the whole run"}
        />
      </Side>
    </div>
  );
}
