// The tab of traces: records one, and shows any.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { resultOf, statusOf, toolsOf } from "../model/board";
import { isBusy } from "../model/status";
import { FailureNotice } from "../panel/FailureNotice";
import type { PanelProps } from "../panel/Panel";
import { Notice, sentence } from "../panel/parts";
import { useAnswer, usePulse } from "../panel/asking";
import type { Traces } from "./data";
import { Stage } from "./Stage";
import { Toolbar, usualChoices } from "./Toolbar";

const LOOK_MS = 700; // a trace may also be started from a terminal

export function Timeline({ board, host, traces }: PanelProps & { traces: Traces }): JSX.Element {
  const [choices, setChoices] = useState(usualChoices);
  const [hasRecorded, setHasRecorded] = useState(false);
  const status = statusOf(board, "trace");
  const entries = useAnswer(() => traces.list(), [usePulse(true, LOOK_MS), status?.state]).value;
  const named = (name?: string): NonNullable<typeof entries>[number] | undefined =>
    entries?.find((each) => each.name === name);
  const entry = named(choices.name) ?? entries?.find((each) => !hasRecorded || !each.is_given);
  const origin = { tool: "trace", host };
  const failure = !isBusy(status) && resultOf(board, "trace")?.failure;
  const record = (): void => {
    setChoices({ ...choices, name: undefined });
    setHasRecorded(true);
    host.runOnce?.("trace");
  };
  return (
    <div class="timeline wide">
      <div class="state-line">
        {toolsOf(board).length > 0 && (
          <button class="primary" disabled={isBusy(status)} onClick={record}>
            {isBusy(status) ? `${sentence(status?.state ?? "")}…` : "Record"}
          </button>
        )}
        {entries && entry && (
          <Toolbar
            entries={entries}
            choices={choices}
            onChange={(changes) => setChoices({ ...choices, ...changes })}
          />
        )}
        {status?.stale && <span class="stale">The source has changed since</span>}
      </div>
      {failure && <FailureNotice origin={origin} failure={failure} withLog={true} />}
      {entry && (
        <Stage
          traces={traces}
          origin={origin}
          entry={entry}
          other={named(choices.other)}
          choices={choices}
        />
      )}
      {entries && !entry && (
        <Notice tone="idle" title="No trace yet">
          <p>
            Record runs the program on all its threads, and shows what each did: work, waits for
            locks and barriers, steals, and time off a processor.
          </p>
        </Notice>
      )}
    </div>
  );
}
