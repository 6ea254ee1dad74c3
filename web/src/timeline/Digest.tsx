// What a trace comes to: its diagnoses, the histogram of the chosen range, and the longest waits.
import type { JSX } from "preact";
import { exact, percent, ratio } from "../model/format";
import { Notice, type Origin, PlaceLink, sentence } from "../panel/parts";
import { type Summary, span } from "./data";

const MOST_WAITS = 8;

export function Histogram({ times, of }: { times: number[]; of: string }): JSX.Element {
  const whole = Math.max(
    1,
    times.reduce((sum, time) => sum + time, 0),
  );
  const mean = times.reduce((sum, time, level) => sum + time * level, 0) / whole;
  const every = Math.ceil(times.length / 10);
  return (
    <section class="histogram">
      <h3>
        Parallelism {ratio(mean)} <small>{of}</small>
      </h3>
      <div>
        {times.map((time, level) => (
          <div key={level} title={`${level} at work for ${span(time)}`}>
            {every === 1 && <small>{percent(time / whole)}</small>}
            <span style={{ height: `${(44 * time) / Math.max(1, ...times)}px` }} />
            <b>{level % every ? "\u00a0" : level}</b>
          </div>
        ))}
      </div>
      <p class="faint">Share of the time with so many threads at work</p>
    </section>
  );
}

export function Diagnoses({ summary, origin }: { summary: Summary; origin: Origin }): JSX.Element {
  return (
    <>
      {summary.diagnoses.map((diagnosis) => {
        const [name = "", ...rest] = diagnosis.message.split(": ");
        return (
          <Notice key={diagnosis.message} tone="doubtful" title={sentence(name)}>
            <p>
              {sentence(rest.join(": "))}. <PlaceLink origin={origin} place={diagnosis} />
            </p>
            <p class="faint">{diagnosis.fix}</p>
          </Notice>
        );
      })}
      {summary.caveats.map(({ name, message }) => (
        <p key={name} class="caveat">
          {sentence(message)}.
        </p>
      ))}
    </>
  );
}

export function Waits({ summary, origin }: { summary: Summary; origin: Origin }): JSX.Element {
  const whole = Object.values(summary.split).reduce((sum, time) => sum + time, 0) || 1;
  return (
    <section>
      <h3>
        Waits <small>by source line, over the whole run</small>
      </h3>
      <p class="faint">
        {Object.entries(summary.split)
          .map(([state, time]) => `${percent(time / whole)} ${state}`)
          .join(", ")}
      </p>
      <table class="waits">
        {summary.waits.slice(0, MOST_WAITS).map((wait, index) => (
          <tr key={index} title={wait.count ? `${exact(wait.count)} in all` : ""}>
            <td>{span(wait.seconds * 1e9)}</td>
            <td>{wait.kind}</td>
            <td>{wait.file ? <PlaceLink origin={origin} place={wait} /> : wait.function}</td>
          </tr>
        ))}
      </table>
    </section>
  );
}
