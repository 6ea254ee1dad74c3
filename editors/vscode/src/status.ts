// The item in the status bar.
import * as vscode from "vscode";
import { type Board, toolsOf } from "@web/model/board";
import { type Tone, type Verdict, overallVerdict, toolVerdict } from "@web/model/status";
import { hasProjectFile, noticeOf } from "./notices";
import type { Store } from "./store";
import { inLabel, inMarkdown } from "./text";

const looks: Record<Tone, { icon: string; color?: string; background?: string }> = {
  good: { icon: "pass-filled", color: "charts.green" },
  bad: { icon: "error", background: "statusBarItem.errorBackground" },
  doubtful: { icon: "warning", background: "statusBarItem.warningBackground" },
  busy: { icon: "sync~spin" },
  idle: { icon: "circle-slash" },
};

function themed(name: string | undefined): vscode.ThemeColor | undefined {
  return name ? new vscode.ThemeColor(name) : undefined;
}

/** It has no times, since a tooltip that changes each second flickers. */
function tooltipOf(board: Board, now: number): string {
  const lines = toolsOf(board).map(
    (tool) => `- **${inMarkdown(tool)}**: ${inMarkdown(toolVerdict(board, tool, now).words)}`,
  );
  return `${lines.join("\n")}\n\nClick to open Heddle's panel.`;
}

function present(item: vscode.StatusBarItem, verdict: Verdict, tooltip: string): void {
  const { icon, color, background } = looks[verdict.tone];
  const words = verdict.time ? `${verdict.words} · ${verdict.time}` : verdict.words;
  const label = words.startsWith("Heddle") ? words : `Heddle: ${words}`;
  const text = `$(${icon}) ${inLabel(label)}`;
  if (text === item.text && tooltip === (item.tooltip as vscode.MarkdownString).value) return;
  item.text = text;
  item.tooltip = new vscode.MarkdownString(tooltip);
  item.color = themed(color);
  item.backgroundColor = themed(background);
  item.accessibilityInformation = { label, role: "button" };
}

function update(item: vscode.StatusBarItem, store: Store): void {
  const notice = noticeOf(store);
  const board = store.current?.board ?? {};
  const now = Date.now() / 1000;
  const tone = store.server === "restricted" || store.server === "running" ? "idle" : "doubtful";
  if (notice) present(item, { tone, words: notice.title, time: "" }, inMarkdown(notice.advice));
  else present(item, overallVerdict(board, now), tooltipOf(board, now));
}

/** It stays hidden in a workspace that has no project. */
export function showStatus(store: Store): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "Heddle";
  item.command = "heddle.show";
  const refresh = (): void => update(item, store);
  const timer = setInterval(refresh, 1000);
  refresh();
  void hasProjectFile().then((found) => found && item.show());
  const listener = store.onChange(() => {
    refresh();
    if (store.current) item.show();
  });
  return vscode.Disposable.from(item, listener, { dispose: () => clearInterval(timer) });
}
