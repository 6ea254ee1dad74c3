// The tab of loop nests: follows the editor to a nest, and opens that in a studio.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../panel/asking";
import { Notice, Sign, sentence } from "../panel/parts";
import { type LoopsHost, type Options, type Source, asker } from "./engine";
import type { Message } from "./errands";
import { lessonSource } from "./Lesson";
import { OptionsForm } from "./OptionsForm";
import { markApplied, otherScripts, worksFor } from "./shelf";
import { Studio } from "./Studio";
import { type Target, holdsLine, targetsOf } from "./targets";
import { Work } from "./work";

const lesson: Target = {
  key: "lesson",
  title: "A first example",
  nest: { function: "lesson", line: 3, last_line: 5, obstacle: null, script: "" },
};

// These outlast the tab, so that a look at another loses nothing.
const lessonWork = new Work("");
const kept = { key: "", options: {} as Record<string, Partial<Options>> };

function Absence(props: {
  source?: Source;
  target?: Target;
  complaint?: string;
  isListed: boolean;
  onLesson: () => void;
}): JSX.Element | null {
  const { source, target, complaint } = props;
  const obstacle = target?.nest.obstacle;
  if (complaint) return <Notice tone="bad" title={complaint} />;
  if (obstacle)
    return (
      <Notice tone="doubtful" title={`Line ${obstacle.line}: ${obstacle.reason}`}>
        {obstacle.help && (
          <p>
            {sentence(obstacle.help)}.
            {/--(pure|disjoint)/.test(obstacle.help) && " Here, that is under Options."}
          </p>
        )}
      </Notice>
    );
  if (source && !props.isListed) return null;
  return (
    <Notice tone="idle" title={source ? `There is no loop in ${source.path}` : "Open a C file"}>
      <p>This tab draws a loop nest, and rewrites it as you drag the picture.</p>
      <p>
        <button onClick={props.onLesson}>Try a first example</button>
      </p>
    </Notice>
  );
}

export function Loops({ host }: { host: LoopsHost }): JSX.Element {
  const [opened, setOpened] = useState<Source>();
  const [key, setKey] = useState(kept.key);
  const [chosenOptions, setOptions] = useState(kept.options);
  const [showsOptions, setShowsOptions] = useState(false);
  const [message, say] = useState<Message>();
  Object.assign(kept, { key, options: chosenOptions });
  useEffect(() => host.follow(setOpened), [host]);
  const file = opened && /\.[ch]$/.test(opened.path) ? opened : undefined;
  // What is vouched for in one file need not be true in another.
  const path = file?.path ?? "";
  const options: Options = {
    parallel: file?.text.includes("<cilk/") ? "cilk" : "omp",
    pure: "",
    disjoint: "",
    reorders_sums: false,
    ...chosenOptions[path],
  };
  const askAbout = ({ path, text }: Source): object => ({ path, text, ...options });
  const { value: listed, complaint } = useAnswer(
    file &&
      (async () => {
        const targets = targetsOf((await asker(host, askAbout(file))("nests")).nests, file);
        return { source: file, targets, works: worksFor(targets, file) };
      }),
    [file && askAbout(file)],
  );
  const targets = listed?.targets ?? [];
  const atCursor = targets.findLast((each) => !each.lastLine && holdsLine(each, file?.line ?? 0));
  const chosen = [lesson, ...targets].find((each) => each.key === key);
  useEffect(() => {
    if (atCursor && !(chosen?.lastLine && holdsLine(chosen, file?.line ?? 0))) setKey(atCursor.key);
  }, [atCursor?.key, file?.line]);
  const target = chosen ?? atCursor ?? targets.find(({ nest }) => !nest.obstacle) ?? targets[0];
  const source = target === lesson ? lessonSource : listed?.source;
  const choose = (next: string): void => {
    setKey(next);
    say(undefined);
  };
  const chooser = (
    <>
      <select
        aria-label="Nest"
        value={target?.key}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {[...targets, lesson].map((each) => (
          <option key={each.key} value={each.key}>
            {each.title}
          </option>
        ))}
      </select>
      <button aria-pressed={showsOptions} onClick={() => setShowsOptions(!showsOptions)}>
        Options
      </button>
      {target !== lesson && <button onClick={() => choose(lesson.key)}>Learn</button>}
      <span class="spring" />
    </>
  );
  const banner = (
    <>
      {showsOptions && (
        <OptionsForm
          options={options}
          onChange={(changes) =>
            setOptions({ ...chosenOptions, [path]: { ...chosenOptions[path], ...changes } })
          }
        />
      )}
      {message && (
        <p class={`message ${message.tone}`} role="alert">
          <Sign tone={message.tone} /> <span>{message.text}</span>
        </p>
      )}
    </>
  );
  if (!source || !target || target.nest.obstacle)
    return (
      <div class="loops">
        <div class="state-line">{chooser}</div>
        {banner}
        <Absence
          source={file}
          target={target}
          complaint={complaint}
          isListed={!!listed}
          onLesson={() => choose(lesson.key)}
        />
      </div>
    );
  const work = listed?.works[targets.indexOf(target)] ?? lessonWork;
  const rewrite: LoopsHost["rewrite"] = (...how) => {
    markApplied(work);
    return host.rewrite(...how);
  };
  return (
    <div class="loops">
      <Studio
        key={target.key}
        host={{ ...host, rewrite }}
        source={source}
        subject={{ ...askAbout(source), line: target.nest.line, last_line: target.lastLine }}
        name={target.nest.function}
        work={work}
        others={otherScripts(work)}
        isBusy={message?.tone === "busy"}
        say={say}
        chooser={chooser}
        banner={banner}
      />
    </div>
  );
}
