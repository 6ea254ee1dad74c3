// The ranks of an MPI run, and which of them the rest of the profile is about.
import type { JSX } from "preact";
import { amount, ratio } from "../../model/format";
import { ranksOf } from "./limits";
import type { PartProps } from "./ProfileView";

export function Ranks({ profile }: PartProps): JSX.Element | null {
  const { shown, all } = ranksOf(profile);
  if (!all.length) return null;
  return (
    <details class="ranks">
      <summary>
        Rank {shown} of {all.length} limits the run, and these figures are its own
      </summary>
      <table>
        <thead>
          <tr>
            <th>Rank</th>
            <th>Work</th>
            <th>Span</th>
            <th>Parallelism</th>
          </tr>
        </thead>
        <tbody>
          {all.map(({ rank, work, span, parallelism }) => (
            <tr key={rank} aria-current={rank === shown}>
              <td>{rank}</td>
              <td>{amount(profile, work)}</td>
              <td>{amount(profile, span)}</td>
              <td>{ratio(parallelism)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
