// The span as one bar, cut into the lines that it runs through.
import type { JSX } from "preact";
import { percent, placeName } from "../../model/format";
import { PlaceLink } from "../parts";
import { linesOf } from "../Snippet";
import type { PartProps } from "./ProfileView";

const MOST_STEPS = 6;
const LEAST_SHARE = 0.005;

export function CriticalPath({ profile, origin, result }: PartProps): JSX.Element | null {
  const steps = profile.critical_path
    .map((step, index) => ({ step, index, share: step.on_span / Math.max(profile.span, 1) }))
    .filter(({ index, share }) => index < MOST_STEPS && share >= LEAST_SHARE);
  const rest = Math.max(0, 1 - steps.reduce((sum, { share }) => sum + share, 0));
  if (!steps.length) return null;
  return (
    <section>
      <h3>
        Critical path <small>the longest chain, which no number of cores shortens</small>
      </h3>
      <div class="path">
        {steps.map(({ step, index, share }) => (
          <button
            key={index}
            class={`step-${index}`}
            style={{ flexGrow: share }}
            title={`${placeName(step)}: ${percent(share)} of the span`}
            onClick={() => origin.host.jump(origin.tool, step)}
          >
            {index + 1}
          </button>
        ))}
        {rest >= LEAST_SHARE && (
          <span class="rest" style={{ flexGrow: rest }} title={`Other lines: ${percent(rest)}`} />
        )}
      </div>
      <ol class="steps">
        {steps.map(({ step, index, share }) => (
          <li key={index}>
            <span class={`key step-${index}`}>{index + 1}</span>
            <b>{percent(share)}</b>
            <code>
              {step.callee
                ? `in ${step.callee}`
                : linesOf(result, step.file)[step.line - 1]?.trim()}
            </code>
            <PlaceLink origin={origin} place={step} />
          </li>
        ))}
      </ol>
    </section>
  );
}
