// The script, as a list of what was done and as text to edit.
import type { JSX } from "preact";
import { sentence } from "../panel/parts";
import type { Picture } from "./engine";
import { type Work, groupsOf, withLargeTiles } from "./work";

interface HistoryProps {
  work: Work;
  fault: Picture["fault"];
  /** The scripts of other nests, by name. */
  others: [string, string][];
  isPlaying: boolean;
  change(how: () => unknown): void;
  onPlay(): void;
  onSave(): void;
}

function Steps({ work, change }: HistoryProps): JSX.Element {
  const groups = groupsOf(work.script);
  const last = groups.at(-1)?.steps.at(-1)?.end;
  const shown = work.end ?? last ?? 0;
  const show = (end = 0): void =>
    change(() => (work.end = end === last || !last ? undefined : end));
  return (
    <ol class="steps" aria-label="History">
      <li aria-current={!shown}>
        <button onClick={() => show(0)}>As written</button>
      </li>
      {groups.map((group) => {
        const { title, start, steps } = group;
        const end = steps.at(-1)?.end ?? 0;
        return (
          <li
            key={start}
            class={start >= shown ? "ahead" : ""}
            aria-current={shown > start && shown <= end}
          >
            <button onClick={() => show(end)}>
              {title || <code>{steps[0]?.text}</code>}
              {steps.length > 1 && <small> {steps.length} steps</small>}
            </button>
            <button
              class="remove"
              aria-label={`Remove ${title || steps[0]?.text}`}
              onClick={() => change(() => work.remove(group))}
            >
              ×
            </button>
          </li>
        );
      })}
    </ol>
  );
}

function Library({ work, others, change, onSave }: HistoryProps): JSX.Element {
  const open = async (input: HTMLInputElement): Promise<void> => {
    const script = await input.files?.[0]?.text();
    input.value = "";
    if (script !== undefined) change(() => work.replace(script.replaceAll("\r\n", "\n")));
  };
  return (
    <div class="controls">
      <h4>Script</h4>
      <span class="spring" />
      {others.length > 0 && (
        <select
          aria-label="Use the script of another nest"
          value=""
          onChange={({ currentTarget: { value } }) => change(() => work.replace(value))}
        >
          <option value="" hidden>
            Reuse
          </option>
          {others.map(([name, script]) => (
            <option key={name} value={script}>
              {name}
            </option>
          ))}
        </select>
      )}
      <label class="button">
        Open
        <input
          type="file"
          aria-label="Open a script"
          onChange={(event) => void open(event.currentTarget)}
        />
      </label>
      <button aria-label="Save the script" disabled={!work.script} onClick={onSave}>
        Save
      </button>
    </div>
  );
}

export function History(props: HistoryProps): JSX.Element {
  const { work, fault, change } = props;
  return (
    <aside class="history">
      <div class="controls">
        <button disabled={!work.canUndo} title="Ctrl+Z" onClick={() => change(() => work.undo())}>
          Undo
        </button>
        <button
          disabled={!work.canRedo}
          title="Ctrl+Shift+Z"
          onClick={() => change(() => work.redo())}
        >
          Redo
        </button>
        <span class="spring" />
        <button
          aria-label="Step back"
          disabled={!work.shown}
          onClick={() => change(() => work.step(-1))}
        >
          ‹
        </button>
        <button disabled={!work.script} onClick={props.onPlay}>
          {props.isPlaying ? "Stop" : "Play"}
        </button>
        <button
          aria-label="Step forward"
          disabled={work.end === undefined}
          onClick={() => change(() => work.step(1))}
        >
          ›
        </button>
      </div>
      <Steps {...props} />
      {withLargeTiles(work.script) !== work.script && (
        <p class="aside faint">
          Small tiles show the idea, and large ones are fast.{" "}
          <button onClick={() => change(() => work.replace(withLargeTiles(work.script)))}>
            Make them 32
          </button>
        </p>
      )}
      <Library {...props} />
      <textarea
        aria-label="Script"
        aria-invalid={!!fault}
        spellcheck={false}
        wrap="off"
        placeholder={"Steps appear here as you drag.\nYou can type them too."}
        value={work.script}
        onInput={({ currentTarget: { value } }) => change(() => work.replace(value, true))}
      />
      {fault && (
        <p class="aside mistake" role="alert">
          Line {work.script.slice(0, fault.at).split("\n").length}: {sentence(fault.message)}.
        </p>
      )}
    </aside>
  );
}
