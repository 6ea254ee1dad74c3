// One interval in one variant: what its compiler did, its raw runs, and how they were set up.
import { Fragment, type JSX } from "preact";
import { brief, exact } from "../model/format";
import { usePage } from "../panel/parts";
import type { Fact, Measure, Run } from "./data";
import { Awaited, type Results, useInquiry } from "./inquiry";
import { Listing, Origin } from "./Listing";
import { settingOf } from "./sheets";
import { comparisonOf, estimate, time } from "./words";

const figures = [
  ["Time", "seconds", time],
  ["Entries", "entries", exact],
  ["Run’s CPU", "processor_seconds", time],
  ["Memory", "memory_bytes", (bytes: number) => brief(bytes).replace(/\D?$/, " $&B")],
  ["Others’ cores", "other_cores", (cores: number) => cores.toFixed(2)],
] as const;

const facts = [
  ["Compiler", "compiler"],
  ["Flags", "flags"],
  ["Build", "build"],
  ["Command", "command"],
  ["Environment", "environment"],
  ["Pinning", "pinning"],
  ["Commit", "commit_id"],
  ["Machine", "machine"],
] as const;

function Runs({ runs }: { runs: Run[] }): JSX.Element {
  const [shown, more] = usePage(runs, () => false);
  const known = figures.filter(([, field]) => runs.some((run) => run[field] !== null));
  return (
    <div class="runs" role="group" aria-label="Raw runs" tabIndex={0}>
      <table class="figures">
        <thead>
          <tr>
            <th>Run</th>
            {known.map(([title]) => (
              <th key={title}>{title}</th>
            ))}
            <th>Started</th>
            <th>State</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((run) => (
            <tr key={run.run}>
              <th scope="row">{run.run}</th>
              {known.map(([title, field, word]) => (
                <td key={title}>{run[field] === null ? "–" : word(run[field])}</td>
              ))}
              <td>{run.started ?? "–"}</td>
              <td title={run.message ?? undefined}>
                <span class={`judgement ${run.state === "ok" ? "idle" : "bad"}`}>{run.state}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}

function factText(fact: Fact | undefined): string {
  if (typeof fact !== "object") return String(fact ?? "");
  return Object.entries(fact ?? {})
    .flatMap(([name, value]) => (value === null || value === "" ? [] : `${name}=${value}`))
    .join(", ");
}

function Setup({ setup }: { setup: Record<string, Fact> }): JSX.Element {
  return (
    <dl class="setup">
      {facts
        .filter(([, field]) => factText(setup[field]))
        .map(([title, field]) => (
          <Fragment key={field}>
            <dt>{title}</dt>
            <dd>
              <code>{factText(setup[field])}</code>
            </dd>
          </Fragment>
        ))}
    </dl>
  );
}

export function CellDetail(props: {
  results: Results;
  measure: Measure;
  onCompare: () => void;
}): JSX.Element {
  const { results, measure } = props;
  const { interval, variant, sweep } = measure;
  const query = { ...settingOf(measure), variant, sweep, word: interval };
  const reply = useInquiry(results, "show", query);
  return (
    <section class="cell-detail" aria-label={`${interval} in ${variant}`}>
      <h3>
        {interval} in {variant} <small>sweep {sweep}</small>
      </h3>
      <p>
        {measure.seconds !== null && `${estimate(measure)}. `}
        {comparisonOf(measure)}
      </p>
      <Awaited reply={reply}>
        {({ cells: [detail] }) => (
          <>
            {detail?.file && (
              <>
                <div class="heading">
                  <Origin host={results.host} detail={detail} />
                  <button onClick={props.onCompare}>Compare the sources</button>
                </div>
                <Listing detail={detail} />
              </>
            )}
            {detail?.runs[0] && <Runs runs={detail.runs} />}
            {detail?.setup && <Setup setup={detail.setup} />}
          </>
        )}
      </Awaited>
    </section>
  );
}
