// Says whether an order is legal, and which of its loops are parallel.
import type { JSX } from "preact";
import { Sign } from "../panel/parts";
import type { Tone } from "../model/status";
import type { Verdict } from "./engine";

function wording({ illegal, loops }: Verdict): [Tone, string, string] {
  if (illegal) return ["bad", "Not legal.", `${illegal}.`];
  const parallel = loops.filter((loop) => loop.parallel);
  const depth = Math.min(...parallel.map(({ beta }) => beta.length));
  const serial = loops.find(({ beta, parallel }) => !parallel && beta.length <= depth);
  const why = serial ? `The loop over ${serial.counter} is serial, since ${serial.why}.` : "";
  const outer = loops.filter(({ beta }) => beta.length === 1);
  if (!parallel.length) return ["idle", "Legal, but no loop is parallel.", why];
  if (depth > 1) return ["good", "Legal. An inner loop is parallel.", why];
  if (outer.length < 2) return ["good", "Legal. The outer loop is parallel.", ""];
  return [
    "good",
    `Legal. ${outer.filter((loop) => loop.parallel).length} of the ${outer.length} outer loops can run in parallel.`,
    why,
  ];
}

export function VerdictLine({ verdict }: { verdict: Verdict }): JSX.Element {
  const [tone, headline, detail] = wording(verdict);
  return (
    <p class={`verdict ${tone}`} role="status" title={detail}>
      <Sign tone={tone} />
      <span>
        <strong>{headline}</strong> {detail}
      </span>
    </p>
  );
}
