// The choice of traces, and of how they are shown.
import type { JSX } from "preact";
import { Choice } from "../panel/parts";
import type { TraceEntry } from "./data";

export interface Choices {
  /** Undefined for the newest. */
  name?: string;
  other?: string;
  lanes: "threads" | "processors";
  times: "as measured" | "compensated";
  alignment: "starts" | "ends" | "line 1 with 2";
  showsArrows: boolean;
}

export const usualChoices: Choices = {
  lanes: "threads",
  times: "as measured",
  alignment: "starts",
  showsArrows: true,
};

export function titleOf(entry: TraceEntry): string {
  const title = entry.is_shelved
    ? new Date(entry.started * 1000).toLocaleString(undefined, {
        dateStyle: "medium",
        timeStyle: "medium",
      })
    : entry.name;
  return entry.is_live ? `${title} (running)` : title;
}

function TraceMenu(props: {
  label: string;
  none: string;
  entries: TraceEntry[];
  value?: string;
  onChange: (name?: string) => void;
}): JSX.Element {
  return (
    <select
      aria-label={props.label}
      value={props.value ?? ""}
      onChange={(event) => props.onChange(event.currentTarget.value || undefined)}
    >
      <option value="">{props.none}</option>
      {props.entries.map((entry) => (
        <option key={entry.name} value={entry.name}>
          {titleOf(entry)}
        </option>
      ))}
    </select>
  );
}

export function Toolbar(props: {
  entries: TraceEntry[];
  choices: Choices;
  onChange: (changes: Partial<Choices>) => void;
}): JSX.Element {
  const { entries, choices, onChange } = props;
  return (
    <>
      <TraceMenu
        label="Trace"
        none={entries[0]?.is_given ? entries[0].name : "The newest trace"}
        entries={entries}
        value={choices.name}
        onChange={(name) => onChange({ name })}
      />
      {entries.length > 1 && (
        <TraceMenu
          label="Compare with"
          none="Compare with…"
          entries={entries}
          value={choices.other}
          onChange={(other) => onChange({ other })}
        />
      )}
      {choices.other && (
        <span>
          <span class="faint">Align </span>
          <Choice
            label="Align"
            options={["starts", "ends", "line 1 with 2"] as const}
            value={choices.alignment}
            onChange={(alignment) => onChange({ alignment })}
          />
        </span>
      )}
      <Choice
        label="Lanes"
        options={["threads", "processors"] as const}
        value={choices.lanes}
        onChange={(lanes) => onChange({ lanes })}
      />
      <span title="Compensated times leave out the cost of recording">
        <Choice
          label="Times"
          options={["as measured", "compensated"] as const}
          value={choices.times}
          onChange={(times) => onChange({ times })}
        />
      </span>
      <label title="Solid: a fork. Dashed: a steal. Dotted: a lock handed over, or another wake-up">
        <input
          type="checkbox"
          checked={choices.showsArrows}
          onChange={(event) => onChange({ showsArrows: event.currentTarget.checked })}
        />{" "}
        Arrows
      </label>
    </>
  );
}
