// One nest: its picture, its script and its code, kept in step.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../panel/asking";
import { Notice, sentence } from "../panel/parts";
import type { Act, Intent } from "./acts";
import { Canvas } from "./Canvas";
import { CodeView } from "./CodeView";
import { keyOf } from "./commands";
import {
  type Ask,
  type Dependence,
  type LoopsHost,
  type Picture,
  type Source,
  asker,
} from "./engine";
import { type Message, messageOfError, messageOfMeasurement } from "./errands";
import { History } from "./History";
import { Lesson, lessonSource } from "./Lesson";
import type { Work } from "./work";

const STEP_MS = 900;

interface StudioProps {
  host: LoopsHost;
  source: Source;
  /** What names the nest to the engine, with the source and the options. */
  subject: object;
  name: string;
  work: Work;
  others: [string, string][];
  isBusy: boolean;
  say(message: Message | undefined): void;
  /** The start of the toolbar, and what goes under it. */
  chooser: ComponentChildren;
  banner: ComponentChildren;
}

function Sizes({
  picture,
  onChange,
}: {
  picture: Picture;
  onChange: (name: string, value: number) => void;
}): JSX.Element {
  const sizes = [
    ...picture.sizes,
    ...(picture.is_clipped ? [{ name: "", value: picture.window }] : []),
  ];
  return (
    <>
      {sizes.map(({ name, value }) => (
        <label
          key={name}
          class="size"
          title={
            name
              ? "For the picture alone. The verdict is for all sizes"
              : "How many iterations of each loop are drawn"
          }
        >
          {name || "first"}
          <input
            type="number"
            min={name ? -100 : 1}
            max={100}
            value={value}
            onChange={({ currentTarget: { valueAsNumber } }) =>
              Number.isInteger(valueAsNumber) && onChange(name, valueAsNumber)
            }
          />
        </label>
      ))}
    </>
  );
}

export function Studio(props: StudioProps): JSX.Element {
  const { host, source, subject, name, work, say } = props;
  const [version, setVersion] = useState(0);
  const [isPlaying, setIsPlaying] = useState(false);
  const [hovered, setHovered] = useState<Dependence>();
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  // A message that holds only for this source and script. If it has gone, its errand is given up.
  const remark = useRef<Message>();
  const about = (): object => ({ ...subject, script: work.shown, sizes: work.sizes });
  const askNow = (): Ask => asker(host, about());
  const question = JSON.stringify(about());
  const [ask, script] = [askNow(), work.shown];
  const { value: drawn, complaint } = useAnswer(
    async () => ({ picture: await ask("draw"), ask, question, script }),
    [question],
  );
  const isCurrent = drawn?.question === question;
  const picture = drawn?.picture;
  const lit = hovered ? [hovered.source, hovered.sink] : [];
  const redraw = (): void => setVersion((last) => last + 1);
  const hush = (): void => {
    remark.current = undefined;
    say(undefined);
  };
  const change = (how: () => unknown): void => {
    how();
    setIsPlaying(false);
    hush();
    redraw();
  };
  useLayoutEffect(() => () => remark.current && hush(), [JSON.stringify(subject)]);
  useEffect(() => {
    host.mark(source.path, lit);
    return () => host.mark(source.path, []);
  }, [hovered]);
  useEffect(() => {
    if (!isPlaying || !isCurrent) return undefined;
    const timer = setTimeout(() => {
      setIsPlaying(work.step(1) && work.end !== undefined);
      redraw();
    }, STEP_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, isCurrent, version]);

  const pictureNow = async (): Promise<Picture> =>
    drawn?.script === work.shown ? drawn.picture : askNow()("draw", { parallel: "" });
  // Keys may come faster than answers, and each act is on the script that the last one left.
  const perform = (wish: Act | Intent): Promise<boolean> => {
    const done = queue.current
      .then(async () => {
        const act = typeof wish === "function" ? wish(await pictureNow()) : wish;
        if (!act) return false;
        const { title, gesture } = act;
        const { added, fault } = await askNow()("draw", { gesture, parallel: "" });
        if (added && !fault) change(() => work.add(title, added));
        else
          say(
            (remark.current = {
              tone: "idle",
              text: fault
                ? "Mend the script first."
                : `${title}: that would change nothing here, or cannot be done.`,
            }),
          );
        return !!added && !fault;
      })
      .catch((error: unknown) => {
        say(messageOfError(error));
        return false;
      });
    return (queue.current = done);
  };
  const errand =
    <Value,>(doing: string, task: () => Promise<Value>, finish: (value: Value) => Message) =>
    (): void => {
      const busy: Message = { tone: "busy", text: doing };
      const end = (last: () => Message): unknown =>
        remark.current === busy && say((remark.current = last()));
      setIsPlaying(false);
      say((remark.current = busy));
      void task().then(
        (value) => end(() => finish(value)),
        (error: unknown) => end(() => messageOfError(error)),
      );
    };
  const play = (): void => {
    change(() => (work.end ??= 0));
    setIsPlaying(true);
  };
  const suggest = errand(
    "Looking for a faster order…",
    () => ask("suggest"),
    ({ script, gain }) => {
      if (script === null)
        return { tone: "idle", text: "No order is expected to be faster than the one written." };
      change(() => work.replace(script));
      if (script) play();
      return {
        tone: "good",
        text: `${script ? "These steps are" : "With its parallel loops marked, the order as written is"} expected to be about ${gain.toFixed(1)} times as fast. Measure tells for certain.`,
      };
    },
  );
  const measure = errand(
    "Building and timing both versions…",
    () => ask("measure"),
    messageOfMeasurement,
  );
  const apply = (): void => {
    const text = `${source.path} is saved, and the tools run on it as at any save. Undo in the editor brings the old loops back.`;
    setIsPlaying(false);
    hush();
    say({ tone: "busy", text: "Writing…" });
    void host.rewrite(source, picture?.code?.file ?? source.text).then(
      () => say({ tone: "good", text }),
      (error: unknown) => say(messageOfError(error)),
    );
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const turn = {
      "Ctrl+Z": () => work.undo(),
      "Ctrl+Shift+Z": () => work.redo(),
      "Ctrl+Y": () => work.redo(),
    }[keyOf(event)];
    if (!turn || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    event.stopPropagation();
    queue.current = queue.current.then(() => change(turn));
  };
  const isLesson = source === lessonSource;
  const hasCode = isCurrent && !!picture?.code && !picture.fault && !props.isBusy && !isLesson;
  // With no steps, all that there is to do is to mark a loop that is parallel as written.
  const onlyMarks = !work.shown && !!picture?.loops.some((loop) => loop.parallel);
  const hasChange = hasCode && (!!work.shown || onlyMarks);
  return (
    <div class="studio" aria-busy={!isCurrent && !complaint} onKeyDown={onKeyDown}>
      <div class="state-line">
        {props.chooser}
        <button
          disabled={props.isBusy}
          title="Play the steps that 'heddle loops auto' would take"
          onClick={suggest}
        >
          Suggest
        </button>
        <button
          disabled={!hasChange}
          title="Time this version against the original, on the project's run"
          onClick={measure}
        >
          Measure
        </button>
        <button
          class={hasChange && !onlyMarks ? "primary" : ""}
          disabled={!hasChange}
          title="Put this code in the file, and save it"
          onClick={apply}
        >
          {onlyMarks ? "Mark as parallel" : "Apply"}
        </button>
      </div>
      {props.banner}
      {isLesson && picture && <Lesson picture={picture} hasSteps={!!work.shown} />}
      {(picture || complaint) && (
        <div class="views">
          {drawn && picture ? (
            <Canvas
              picture={picture}
              ask={drawn.ask}
              perform={perform}
              onHover={setHovered}
              onExport={(svg) => host.offer(`${name}.svg`, svg)}
            >
              <Sizes
                picture={picture}
                onChange={(size, value) => {
                  work.sizes = { ...work.sizes, [size]: value };
                  redraw();
                }}
              />
            </Canvas>
          ) : (
            <section class="canvas">
              <Notice tone="bad" title={sentence(complaint ?? "")} />
            </section>
          )}
          <History
            work={work}
            fault={picture?.fault ?? null}
            others={props.others}
            isPlaying={isPlaying}
            change={change}
            onPlay={isPlaying ? () => setIsPlaying(false) : play}
            onSave={() => host.offer(`${name}.clay`, work.script)}
          />
          {picture && <CodeView picture={picture} lit={lit} />}
        </div>
      )}
    </div>
  );
}
