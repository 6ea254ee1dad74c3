// Makes a burst of events into one drawing.
import * as vscode from "vscode";

const DELAY_MS = 60;

/** Draws after any of these events, after an edit, and when other editors come into view. */
export function redrawOn(events: vscode.Event<unknown>[], draw: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const schedule = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      draw();
    }, DELAY_MS);
  };
  const usual = [
    vscode.workspace.onDidChangeTextDocument,
    vscode.window.onDidChangeVisibleTextEditors,
  ];
  const listeners = [...events, ...usual].map((event) => event(schedule));
  return vscode.Disposable.from(...listeners, { dispose: () => clearTimeout(timer) });
}
