// The tab of `heddle lab`'s results. It only reads them, and follows the database as it grows.
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { usePulse } from "../panel/asking";
import { Choice, Notice } from "../panel/parts";
import { Bars } from "./Bars";
import { type LabHost, TOTAL } from "./data";
import { History } from "./History";
import { Refusal, type Results, useGlance, useInquiry } from "./inquiry";
import { Notices } from "./Notices";
import { Select, type ViewProps } from "./parts";
import { Scaling } from "./Scaling";
import { type Sheet, chooseSheet, narrowTo } from "./sheets";
import { Sources } from "./Sources";
import { Table } from "./Table";
import { type Choices, Toolbar } from "./Toolbar";
import { settingName } from "./words";

const PULSE_MS = 1000;
// A report takes a core from the program that is being timed.
const PULSE_IN_SWEEP_MS = 5000;

const views = ["Table", "Bars", "Scaling", "History", "Sources"] as const;
type View = (typeof views)[number];

const EXAMPLE = `lab:
  variants:
    base: { cflags: -O2 }
    tuned: { extends: base, cflags: -O3 -march=native }`;

function Empty(): JSX.Element {
  return (
    <Notice tone="idle" title="There are no results yet">
      <p>
        The lab times each loop in several variants of your program, and compares them. Name the
        variants in <code>heddle.yaml</code>:
      </p>
      <pre>{EXAMPLE}</pre>
      <p>
        Then give <code>heddle lab run</code> in a terminal, and the results appear here as they
        come. <code>heddle lab import FILE</code> takes in timings from other tools.
      </p>
    </Notice>
  );
}

/** The total has no source, so that view starts with the next interval. */
function intervalFor(sheet: Sheet, view: View, wanted: string | undefined): string {
  const intervals = sheet.lines.map((line) => line.interval);
  const usual = intervals.find((interval) => view !== "Sources" || interval !== TOTAL);
  return intervals.find((interval) => interval === wanted) ?? usual ?? TOTAL;
}

function Views(props: Omit<ViewProps, "interval"> & { children: JSX.Element }): JSX.Element {
  const [view, setView] = useState<View>("Table");
  const [wanted, setWanted] = useState<string>();
  const all = { ...props, interval: intervalFor(props.sheet, view, wanted) };
  const Other = view !== "Table" && { Bars, Scaling, History, Sources }[view];
  const compare = (): void => {
    setView("Sources");
    document.querySelector<HTMLElement>(".lab .views .choice :last-child")?.focus();
  };
  return (
    <>
      {props.children}
      <div class="views">
        <Choice label="View" options={views} value={view} onChange={setView} />
        {view !== "Table" && view !== "Bars" && (
          <Select
            label="Interval"
            options={props.sheet.lines.map((line) => line.interval)}
            value={all.interval}
            onChange={setWanted}
          />
        )}
        {view !== "Scaling" && <span class="faint title">{settingName(props.sheet)}</span>}
      </div>
      {Other ? <Other {...all} /> : <Table {...all} onInterval={setWanted} onCompare={compare} />}
    </>
  );
}

function Browser(props: {
  results: Results;
  templates: string[];
  isRunning: boolean;
  onRunning: (isRunning: boolean) => void;
}): JSX.Element {
  const { results } = props;
  const [choices, setChoices] = useState<Choices>({ sweep: "", reference: "", template: "" });
  const { sweep, reference, template } = choices;
  const reply = useInquiry(results, "report", { sweep, reference, template });
  // A sweep that is killed leaves no sign in the database.
  const pulse = usePulse(props.isRunning, PULSE_IN_SWEEP_MS);
  const often = { ...results, version: `${results.version} ${pulse}` };
  const newest = useInquiry(often, "status", {}).value;
  const sweeps = newest?.sweeps ?? [];
  const isRunning = sweeps.some(({ state }) => state === "running");
  useEffect(() => props.onRunning(isRunning), [isRunning]);
  const report = reply.value;
  const sheet = useMemo(() => report && chooseSheet(report, choices), [report, choices]);
  // A variant that did not build is in no report, and only its sweep's status tells of it.
  const shown = sweep ? Number(sweep) : sheet?.sweep;
  const isLast = shown === sweeps.at(-1)?.sweep;
  const earlier = useInquiry(often, "status", shown && !isLast ? { word: shown } : undefined).value;
  const statuses = [isLast || !sweep ? newest : undefined, earlier].flatMap((each) => each ?? []);
  const notices = <Notices report={report} sheet={sheet} statuses={statuses} />;
  return (
    <>
      {sweeps.length > 0 && (
        <Toolbar
          {...{ report, sheet, sweeps, choices }}
          templates={props.templates}
          onChange={(changes) => setChoices({ ...choices, ...changes })}
        />
      )}
      <div class="tab-body" aria-busy={reply.isAwaited}>
        {report && sheet ? (
          <Views {...{ results, sheet, sweep }} report={narrowTo(report, sheet)}>
            {notices}
          </Views>
        ) : (
          <>
            {notices}
            {reply.failure && <Refusal failure={reply.failure} />}
            {report &&
              newest &&
              (sweeps.length ? <p class="faint">There are no times here.</p> : <Empty />)}
          </>
        )}
      </div>
    </>
  );
}

export function Lab({ host }: { host: LabHost }): JSX.Element {
  const [isRunning, setRunning] = useState(false);
  const glance = useGlance(host, isRunning ? PULSE_IN_SWEEP_MS : PULSE_MS);
  return (
    <div class="lab">
      {glance?.version ? (
        <Browser
          results={{ host, version: glance.version }}
          templates={glance.reports}
          isRunning={isRunning}
          onRunning={setRunning}
        />
      ) : (
        <div class="tab-body">{glance && !glance.failure && <Empty />}</div>
      )}
    </div>
  );
}
