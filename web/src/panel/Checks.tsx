// A grade's checks, each with its verdict.
import type { JSX } from "preact";
import type { Result } from "../model/board";
import { type Origin, PlaceLink, Sign, sentence } from "./parts";

interface Check {
  name: string;
  detail: string;
  passed: boolean | null;
}

/** Only a grade has any. */
export function checksOf(result: Result): Check[] | undefined {
  return (result.data as { checks?: Check[] } | null)?.checks;
}

/** The findings are in the order of the checks that failed. */
export function Checks({ origin, result }: { origin: Origin; result: Result }): JSX.Element {
  const findings = result.findings.values();
  return (
    <table class="checks">
      <tbody>
        {checksOf(result)?.map(({ name, detail, passed }) => {
          const finding = passed === false && findings.next().value;
          return (
            <tr key={name}>
              <th scope="row">{sentence(name)}</th>
              <td>
                <Sign tone={passed ? "good" : finding ? "bad" : "doubtful"} />{" "}
                {passed ? "passed" : finding ? "failed" : "open"}
              </td>
              <td>
                {sentence(detail)} {finding && <PlaceLink origin={origin} place={finding} />}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
