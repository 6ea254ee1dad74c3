// What a reader must know before trusting the numbers.
import type { JSX } from "preact";
import { plural } from "../model/format";
import type { Tone } from "../model/status";
import { Sign } from "../panel/parts";
import type { Measure, Report, Status, Sweep } from "./data";
import { type Sheet, faultsOf } from "./sheets";
import { faultOf } from "./words";

/** Its first line is always in sight, and the rest is folded away. */
function Folded(props: { tone: Tone; title: string; lines?: string[]; log?: string }): JSX.Element {
  const { tone, title, lines = [], log } = props;
  const head = (
    <>
      <Sign tone={tone} /> {title}
    </>
  );
  if (!lines.length && !log) return <li class={`notice ${tone}`}>{head}</li>;
  return (
    <li class={`notice ${tone}`}>
      <details>
        <summary>
          {head} <span class="unfold">{log ? "Log" : `${lines.length} more`}</span>
        </summary>
        {lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
        {log && <pre tabIndex={0}>{log.slice(-4000)}</pre>}
      </details>
    </li>
  );
}

function Several(props: { tone: Tone; noun: string; lines: string[] }): JSX.Element | null {
  const { tone, noun, lines } = props;
  const [first, ...rest] = lines;
  if (first === undefined) return null;
  return <Folded tone={tone} title={`${noun}: ${first}`} lines={rest} />;
}

function Progress({ sweep }: { sweep: Sweep }): JSX.Element | null {
  const done = `${sweep.done + sweep.failed} of ${plural(sweep.tasks, "task")} done, ${plural(sweep.runs, "run")}`;
  const resume = `heddle lab resume ${sweep.sweep}`;
  const advice = new Map([
    ["running", `is running: ${done}.`],
    ["queued", `is in the queue: ${done}. ‘${resume}’ fetches its results.`],
    ["interrupted", `was interrupted: ${done}. ‘${resume}’ goes on with it.`],
  ]).get(sweep.state);
  const tone = sweep.state === "running" ? "busy" : "doubtful";
  return advice ? <Folded tone={tone} title={`Sweep ${sweep.sweep} ${advice}`} /> : null;
}

/** Their titles and logs: each once, however many tasks met it. */
function failuresOf(faults: Measure[], statuses: Status[]): Map<string, string> {
  const failures = new Map<string, string>(faults.map((fault) => [faultOf(fault), ""]));
  for (const { sweeps, tasks } of statuses) {
    const sweep = sweeps.at(-1)?.sweep ?? 0;
    for (const { host, troubles } of tasks)
      for (const { variant, message, log } of troubles) {
        const same = faults.find(
          (fault) => fault.variant === variant && fault.host === host && fault.sweep === sweep,
        );
        const title = `${variant ?? "A task"} failed on ${host} in sweep ${sweep}: ${message}`;
        failures.set(same ? faultOf(same) : title, log ?? "");
      }
  }
  return failures;
}

export function Notices(props: {
  report?: Report;
  sheet?: Sheet;
  statuses: Status[];
}): JSX.Element {
  const { report, sheet, statuses } = props;
  const sweeps = statuses.flatMap((status) => status.sweeps.at(-1) ?? []);
  const failures = failuresOf(sheet ? faultsOf(sheet) : [], statuses);
  return (
    <ul class="notices">
      {sweeps.map((sweep) => (
        <Progress key={sweep.sweep} sweep={sweep} />
      ))}
      {[...failures].map(([title, log]) => (
        <Folded key={title} tone="bad" title={title} log={log} />
      ))}
      <Several tone="bad" noun="Regression" lines={report?.regressions ?? []} />
      <Several tone="doubtful" noun="Warning" lines={report?.warnings ?? []} />
    </ul>
  );
}
