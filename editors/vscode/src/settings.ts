// Keeps the store's threshold and the user's setting the same, whichever of them changes.
import * as vscode from "vscode";
import { usualSettings } from "@web/panel/host";
import type { Store } from "./store";

const SAVE_DELAY_MS = 800; // so that dragging a control is one write

function savedThreshold(): number {
  const value = vscode.workspace.getConfiguration("heddle").get("threshold");
  return typeof value === "number" && value >= 0 ? value : usualSettings.threshold;
}

function saveThreshold(threshold: number): void {
  const settings = vscode.workspace.getConfiguration("heddle");
  const isGlobal = settings.inspect("threshold")?.workspaceValue === undefined;
  void settings.update("threshold", threshold, isGlobal);
}

export function shareThreshold(store: Store): vscode.Disposable {
  let known = savedThreshold();
  let timer: NodeJS.Timeout | undefined;
  const load = (): void => store.setSettings({ ...store.settings, threshold: known });
  load();
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (!event.affectsConfiguration("heddle.threshold")) return;
      known = savedThreshold();
      load();
    }),
    store.onChange(() => {
      if (store.settings.threshold === known) return;
      known = store.settings.threshold;
      clearTimeout(timer);
      timer = setTimeout(() => saveThreshold(known), SAVE_DELAY_MS);
    }),
  );
}
