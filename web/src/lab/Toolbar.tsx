// The choice of which results to show.
import type { JSX } from "preact";
import type { Report, Setting, Sweep } from "./data";
import { Select } from "./parts";
import { type Sheet, alternatives, distinct, referenceOf } from "./sheets";

/** An empty one leaves the choice to `heddle lab`. */
export interface Choices extends Partial<Setting> {
  sweep: string;
  reference: string;
  template: string;
}

const USUAL_REPORT = "default";

function sweepOption({ sweep, started, state }: Sweep): [string, string] {
  const note = state === "finished" ? "" : `, ${state}`;
  return [String(sweep), `${sweep}: ${started.slice(0, "YYYY-MM-DD hh:mm".length)}${note}`];
}

export function Toolbar(props: {
  report?: Report;
  sheet?: Sheet;
  sweeps: Sweep[];
  templates: string[];
  choices: Choices;
  onChange: (changes: Partial<Choices>) => void;
}): JSX.Element {
  const { report, sheet, templates, choices, onChange } = props;
  const setting = (label: string, field: keyof Setting): JSX.Element | undefined =>
    report &&
    sheet && (
      <Select
        label={label}
        options={alternatives(report, sheet, field)}
        value={String(sheet[field])}
        onChange={(value) => onChange({ [field]: field === "workers" ? Number(value) : value })}
      />
    );
  return (
    <div class="state-line">
      {setting("Host", "host")}
      {setting("Dataset", "dataset")}
      {setting("Workers", "workers")}
      <Select
        label="Sweep"
        options={[["", "newest runs"], ...props.sweeps.toReversed().map(sweepOption)]}
        value={choices.sweep}
        onChange={(sweep) => onChange({ sweep })}
      />
      {sheet && (
        <Select
          label="Reference"
          options={sheet.variants}
          value={referenceOf(sheet) ?? ""}
          onChange={(reference) => onChange({ reference })}
        />
      )}
      <Select
        label="Report"
        options={[
          ["", templates.includes(USUAL_REPORT) ? USUAL_REPORT : "plain"],
          ...distinct([...templates, choices.template]).filter(
            (name) => name && name !== USUAL_REPORT,
          ),
        ]}
        value={choices.template}
        onChange={(template) => onChange({ template })}
      />
    </div>
  );
}
