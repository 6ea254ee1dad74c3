// What every tool's tab has: its state, why it gave no answer, and what to do if it found nothing.
import type { JSX } from "preact";
import {
  type Board,
  type Profile,
  type RaceData,
  type Result,
  partOf,
  resultOf,
  statusOf,
  toolsOf,
} from "../model/board";
import { findingsOf } from "../model/marks";
import { ageOf, isBusy, toolVerdict } from "../model/status";
import { Checks, checksOf } from "./Checks";
import { FailureNotice } from "./FailureNotice";
import { Findings } from "./Findings";
import type { PanelProps } from "./Panel";
import { Notice, type Origin, Sign, sentence, useNow } from "./parts";
import { ProfileView } from "./profile/ProfileView";

const afterNothing: Record<string, string> = {
  race: "That holds for the path that this run took. Another input, or other timing between threads, may reach other code.",
  memory: "That holds for this input. Another may reach other code.",
};

const schedules = {
  save: "It runs again at each save.",
  manual: "It runs only when you ask.",
  snapshot: "A save starts it, and later saves do not stop it.",
};

function StateLine({ board, tool, host }: PanelProps & { tool: string }): JSX.Element {
  const now = useNow();
  const verdict = toolVerdict(board, tool, now);
  const status = statusOf(board, tool);
  const earlier =
    status?.finished !== undefined && isBusy(status) && !status.interim && ageOf(status, now);
  const isByHand = status?.when === "manual";
  return (
    <div class="state-line">
      <Sign tone={verdict.tone} />
      <strong>{sentence(verdict.words)}</strong>
      <span class="faint">{verdict.time}</span>
      {earlier && (
        <span class="stale">
          {status.stale ? "Stale: below is" : "Below is"} the result of {earlier}
        </span>
      )}
      {host.runOnce && status && !isBusy(status) && (
        <button
          class={isByHand ? "run primary" : "run"}
          title={schedules[status.when ?? "save"]}
          onClick={() => host.runOnce?.(tool)}
        >
          Run now
        </button>
      )}
      {verdict.progress !== undefined && (
        <div class="progress" style={{ width: `${100 * verdict.progress}%` }} />
      )}
    </div>
  );
}

function Figures({ result }: { result: Result }): JSX.Element {
  return (
    <>
      {result.figures.map(({ name, value, meaning }) => (
        <p key={name} class="faint">
          {sentence(name)}: {value}
          {name === "partial" && ";"} {meaning}
        </p>
      ))}
    </>
  );
}

function Answer(props: PanelProps & { origin: Origin; result: Result }): JSX.Element {
  const { origin, result } = props;
  if (checksOf(result)) return <Checks origin={origin} result={result} />;
  const profile = result.data as Profile | null;
  const isEmpty = !result.failure && findingsOf(result).every(({ level }) => level === "note");
  const part = partOf(result);
  const isDoubtful =
    result.doubtful || !!part || toolVerdict(props.board, origin.tool, 0).tone === "doubtful";
  return (
    <>
      {result.failure && (
        <FailureNotice
          origin={origin}
          failure={result.failure}
          withLog={!result.build_messages.length}
        />
      )}
      {isEmpty && !profile?.sites && (
        <Notice tone={isDoubtful ? "doubtful" : "good"} title={sentence(result.summary ?? "done")}>
          <p>
            {part ? `That holds only for ${part}.` : afterNothing[origin.tool]}{" "}
            {props.host.runAgain && schedules[statusOf(props.board, origin.tool)?.when ?? "save"]}
          </p>
        </Notice>
      )}
      <Findings origin={origin} result={result as Result<RaceData>} focus={props.focus} />
      {profile?.sites ? <ProfileView {...props} profile={profile} /> : <Figures result={result} />}
    </>
  );
}

function whyNoResult(board: Board, tool: string): string {
  if (statusOf(board, tool)?.state === "idle" && statusOf(board, tool)?.when === "manual")
    return schedules.manual;
  const failed = toolsOf(board).find((each) => resultOf(board, each)?.failure);
  return statusOf(board, tool) || !failed
    ? "Its first result will appear here."
    : `It did not run, since the run for ${failed} failed. That tab says why.`;
}

export function ToolTab(props: PanelProps & { tool: string }): JSX.Element {
  const { board, tool, host } = props;
  const result = resultOf(board, tool);
  return (
    <>
      <StateLine {...props} />
      <div class="tab-body">
        {result ? (
          <Answer {...props} origin={{ tool, host }} result={result} />
        ) : (
          <p class="faint">{whyNoResult(board, tool)}</p>
        )}
      </div>
    </>
  );
}
