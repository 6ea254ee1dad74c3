// The tabs of results.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Lab } from "../lab/Lab";
import { Loops } from "../loops/Loops";
import { type Board, projectOf, resultOf, toolsOf } from "../model/board";
import { hasError, toolVerdict } from "../model/status";
import { Timeline } from "../timeline/Timeline";
import { Console } from "./Console";
import { FailureNotice } from "./FailureNotice";
import type { Focus, Host, Settings } from "./host";
import { Notice, Sign, sentence } from "./parts";
import { ToolTab } from "./ToolTab";

export interface PanelProps {
  board: Board;
  host: Host;
  settings: Settings;
  /** Each new object turns the panel to it. */
  focus?: Focus;
}

const CONSOLE = " console"; // no tool's name has a space
const LOOPS = " loops";
const LAB = " lab";
const titles = new Map([
  ["grade", "Grade"],
  ["race", "Races"],
  ["profile", "Profile"],
  ["memory", "Memory"],
  ["trace", "Timeline"],
  [LOOPS, "Loops"],
  [LAB, "Lab"],
  [CONSOLE, "Console"],
]);

/** The measured speed-up is part of the profile's tab. */
function tabsOf({ board, host }: PanelProps): string[] {
  const tools = [...toolsOf(board), ...(host.traces && projectOf(board) ? ["trace"] : [])];
  const builtIn = [...titles.keys()].filter((tool) => tools.includes(tool));
  const others = tools.filter(
    (tool) => !titles.has(tool) && !(tool === "scale" && tools.includes("profile")),
  );
  const own = projectOf(board) ? [...(host.loops ? [LOOPS] : []), ...(host.lab ? [LAB] : [])] : [];
  return [...builtIn, ...others, ...own, CONSOLE];
}

/** The tab to show until the user chooses one. */
function mostPressing(board: Board, tabs: string[]): string {
  return (
    tabs.find((tab) => hasError(resultOf(board, tab))) ??
    tabs.find((tab) => resultOf(board, tab)?.failure) ??
    tabs[0] ??
    CONSOLE
  );
}

/** The count leaves out the compiler's messages, which would pass for races. */
function TabTitle({ board, tab }: { board: Board; tab: string }): JSX.Element {
  const findings = resultOf(board, tab)?.findings ?? [];
  const count = findings.filter(({ level, why }) => level !== "note" && !why).length;
  return (
    <>
      {toolsOf(board).includes(tab) && <Sign tone={toolVerdict(board, tab, 0).tone} />}
      {titles.get(tab) ?? tab}
      {count > 0 && <span class="count">{count}</span>}
    </>
  );
}

function Trouble({ board, host }: PanelProps): JSX.Element | null {
  const { problem, remote } = projectOf(board) ?? {};
  if (problem)
    return <FailureNotice origin={{ tool: "", host }} failure={problem} withLog={true} />;
  if (!remote?.message) return null;
  return (
    <Notice tone="doubtful" title={sentence(remote.message)}>
      <p>
        {remote.state !== "login" && "Heddle keeps trying. "}
        {remote.hint && `${sentence(remote.hint)}.`}
      </p>
    </Notice>
  );
}

function PauseLine({ board, host }: PanelProps): JSX.Element | null {
  if (!projectOf(board)?.paused) return null;
  return (
    <div class="paused">
      Paused: a save runs nothing.
      <button onClick={() => host.pause?.(false)}>Resume</button>
    </div>
  );
}

export function Panel(props: PanelProps): JSX.Element {
  const { board, focus } = props;
  const tabs = tabsOf(props);
  const [chosen, setChosen] = useState(focus?.tool ?? "");
  // A focus is for the visit to its tab that it causes, and not for a later one.
  const [spent, setSpent] = useState<Focus>();
  const tab = tabs.includes(chosen) ? chosen : mostPressing(board, tabs);
  useLayoutEffect(
    () => focus && setChosen(focus.tool === "scale" ? "profile" : focus.tool),
    [focus],
  );
  const choose = (next: string): void => {
    setChosen(next);
    setSpent(focus);
  };
  const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLElement>): void => {
    const step = { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[event.key];
    if (!step) return;
    const next = (tabs.indexOf(tab) + step) % tabs.length;
    choose(tabs[next] ?? tab);
    (event.currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <div class="panel">
      <div class="tabs" role="tablist" aria-label="Results" onKeyDown={onKeyDown}>
        {tabs.map((each) => (
          <button
            key={each}
            role="tab"
            aria-selected={each === tab}
            tabIndex={each === tab ? 0 : -1}
            onClick={() => choose(each)}
          >
            <TabTitle board={board} tab={each} />
          </button>
        ))}
      </div>
      <PauseLine {...props} />
      <Trouble {...props} />
      <div
        class="tab"
        role="tabpanel"
        aria-label={titles.get(tab) ?? tab}
        onPointerDown={() => setChosen(tab)}
        onFocusIn={() => setChosen(tab)}
      >
        {tab === CONSOLE ? (
          <Console board={board} />
        ) : tab === LOOPS && props.host.loops ? (
          <Loops host={props.host.loops} />
        ) : tab === LAB && props.host.lab ? (
          <Lab host={props.host.lab} />
        ) : tab === "trace" && props.host.traces ? (
          <Timeline {...props} traces={props.host.traces} />
        ) : (
          <ToolTab
            key={tab}
            {...props}
            tool={tab}
            focus={focus?.tool === tab && focus !== spent ? focus : undefined}
          />
        )}
      </div>
    </div>
  );
}
