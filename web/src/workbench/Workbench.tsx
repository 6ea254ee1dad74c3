// The whole page: files, editor and panel, and the keys that work everywhere.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { clamp } from "../model/numbers";
import { Panel } from "../panel/Panel";
import { Sign } from "../panel/parts";
import type { Bench } from "./bench";
import { EditorPane } from "./EditorPane";
import { FileTree } from "./FileTree";
import { Guide } from "./Guide";
import { TopBar } from "./TopBar";

const regions = [
  [".files", "[tabindex='0']"],
  [".editor", ".cm-content"],
  [".panel", "[aria-selected='true']"],
] as const;

function moveToRegion(step: number): void {
  const at = regions.findIndex(([region]) => document.activeElement?.closest(region));
  document
    .querySelector<HTMLElement>(regions.at((at + step) % regions.length)?.join(" ") ?? "body")
    ?.focus();
}

function actionFor(bench: Bench, event: KeyboardEvent): (() => void) | undefined {
  const step = event.shiftKey ? -1 : 1;
  if (event.key === "F8") return () => bench.stepThroughFaults(step);
  if (event.key === "F6") return () => moveToRegion(step);
  if (event.key === "Enter" && event.altKey) return () => bench.explainLine();
  const isSave =
    event.key.toLowerCase() === "s" && (event.ctrlKey || event.metaKey) && !bench.isReport;
  return isSave ? () => void bench.documents.save() : undefined;
}

function listenToWindow(bench: Bench): void {
  const onKey = (event: KeyboardEvent): void => {
    const action = actionFor(bench, event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("focus", () => void bench.lookAtDisk());
  addEventListener(
    "beforeunload",
    (event) => bench.documents.editedPaths().length > 0 && event.preventDefault(),
  );
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => bench.prefer({}));
}

function Divider({ bench }: { bench: Bench }): JSX.Element {
  const width = bench.preferences.panelWidth;
  const resize = (wanted: number): void =>
    bench.prefer({ panelWidth: Math.round(clamp(wanted, 20, 70) * 10) / 10 });
  return (
    <div
      class="divider"
      role="separator"
      aria-label="Width of the panel"
      aria-orientation="vertical"
      aria-valuenow={width}
      tabIndex={0}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => event.buttons && resize(100 * (1 - event.clientX / innerWidth))}
      onKeyDown={(event) => resize(width + ({ ArrowLeft: 2, ArrowRight: -2 }[event.key] ?? 0))}
    />
  );
}

export function Workbench({ bench }: { bench: Bench }): JSX.Element {
  const [, setVersion] = useState(0);
  useLayoutEffect(() => {
    bench.onChange = () => setVersion((version) => version + 1);
    listenToWindow(bench);
    bench.start();
  }, [bench]);
  const { board, host, settings, focus, preferences } = bench;
  // A key press in the editor must not draw the panel again.
  const panel = useMemo(
    () => <Panel board={board} host={host} settings={settings} focus={focus} />,
    [board, host, settings, focus, document.documentElement.dataset.theme],
  );
  return (
    <div class="workbench">
      <TopBar
        bench={bench}
        onGuide={() => bench.prefer({ hasSeenGuide: !preferences.hasSeenGuide })}
      />
      {!bench.isConnected && (
        <p class="banner bad" role="alert">
          <Sign tone="bad" />
          <span>
            The connection to Heddle is lost, so these results may be old. If{" "}
            <code>heddle open</code> has ended, start it again and open its new address. Copy any
            unsaved edits first.
          </span>
        </p>
      )}
      {!preferences.hasSeenGuide && (
        <Guide isReport={bench.isReport} onClose={() => bench.prefer({ hasSeenGuide: true })} />
      )}
      <div class="panes" style={{ "--panel": `${preferences.panelWidth}%` }}>
        <FileTree bench={bench} />
        <EditorPane bench={bench} />
        <Divider bench={bench} />
        {panel}
      </div>
    </div>
  );
}
