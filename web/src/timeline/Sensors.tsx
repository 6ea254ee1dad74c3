// The program's outline, from which to pick what is timed.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Filter, type Origin, PlaceLink, usePage } from "../panel/parts";
import type { OutlineEntry } from "./data";

export function Sensors(props: {
  outline: OutlineEntry[];
  origin: Origin;
  onPick: (name: string, isOn: boolean) => void;
}): JSX.Element {
  const [words, setWords] = useState("");
  const named = [
    ...new Map(props.outline.map((entry) => [`${entry.name} ${entry.file ?? ""}`, entry])).values(),
  ];
  const [shown, more] = usePage(
    named.filter(({ name, file }) =>
      `${name} ${file ?? ""}`.toLowerCase().includes(words.toLowerCase()),
    ),
    (entry) => entry.is_on,
  );
  if (!named.length)
    return (
      <p class="faint">
        Record a trace in a project, and its functions, loops and calls are listed here.
      </p>
    );
  return (
    <section class="sensors">
      <p class="faint">
        A sensor that you pick is built into the next trace. One that is built in switches at once,
        even while the program runs.
      </p>
      <Filter label="Filter sensors" value={words} onChange={setWords} />
      {shown.map((entry) => (
        <div key={`${entry.name} ${entry.file ?? ""}`} class={entry.kind}>
          <label class="title" title={entry.name}>
            <input
              type="checkbox"
              aria-label={entry.name}
              defaultChecked={entry.is_on}
              onChange={(event) => props.onPick(entry.name, event.currentTarget.checked)}
            />{" "}
            {entry.name.replace(/^.*\/(loop|call):?/, "$1 ")}
          </label>
          <PlaceLink origin={props.origin} place={entry} />
        </div>
      ))}
      {more}
    </section>
  );
}
