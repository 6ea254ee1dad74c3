// What keeps Heddle from running, with its cure. The panel shows each, and a few also pop up.
import * as vscode from "vscode";
import type { Notice } from "@web/webview/messages";
import { configuredCommand } from "./executable";
import type { Project } from "./project";
import type { Store } from "./store";
import { inNotification } from "./text";

const restricted: Notice = {
  title: "Restricted Mode",
  advice: "Heddle builds and runs your program, so it waits until you trust this workspace.",
  actions: [{ title: "Manage Workspace Trust", command: "workbench.trust.manage" }],
};

const stopped: Notice = {
  title: "Heddle has stopped",
  advice: "Its language server ended. The log may say why.",
  actions: [
    { title: "Restart", command: "heddle.restart" },
    { title: "Show Log", command: "heddle.showLog" },
  ],
};

const noProject: Notice = {
  title: "No project here yet",
  advice:
    "A heddle.yaml says how to build and run your program. Heddle can write one and try it, " +
    "and then checks every save. If you have one in a subfolder, open a source file there.",
  actions: [{ title: "Set Up This Project", command: "heddle.init" }],
};

function missing(): Notice {
  return {
    title: "Heddle is not found",
    advice:
      `Cannot find the command '${configuredCommand()}'. Install it with 'make install' in ` +
      "Heddle's source, or give its place in the setting heddle.path.",
    actions: [
      { title: "Set the Path", command: "heddle.setPath" },
      { title: "Look Again", command: "heddle.restart" },
    ],
  };
}

function untrusted(project: Project): Notice {
  return {
    title: "Project not trusted",
    advice: `May Heddle run the commands of ${project.root}/heddle.yaml, now and at every save?`,
    actions: [
      { title: "Trust and Run", command: "heddle.trust" },
      { title: "Open heddle.yaml", command: "heddle.openProjectFile" },
    ],
  };
}

export function noticeOf({ server, current }: Store): Notice | null {
  if (server === "restricted") return restricted;
  if (server === "missing") return missing();
  if (server === "stopped") return stopped;
  if (!current) return server === "running" ? noProject : null;
  return current.trusted ? null : untrusted(current);
}

/** The action is for `root`, even if another project is the current one by the time of the click. */
export async function popUp({ advice, actions }: Notice, root?: string): Promise<void> {
  const chosen = await vscode.window.showWarningMessage(inNotification(advice), ...actions);
  if (chosen) await vscode.commands.executeCommand(chosen.command, root);
}

/** Someone who only opens a C file has not asked for Heddle, and is left in peace. */
export async function hasProjectFile(): Promise<boolean> {
  return (await vscode.workspace.findFiles("**/heddle.yaml", undefined, 1)).length > 0;
}

/** Offers trust once for each project, and tells once of each command that is missing. */
export function offerCures(store: Store): vscode.Disposable {
  const told = new Set<string>();
  const isNew = (topic: string): boolean => told.size < told.add(topic).size;
  return store.onChange(async () => {
    for (const project of store.projects.values())
      if (!project.trusted && isNew(project.root)) void popUp(untrusted(project), project.root);
    if (store.server === "missing" && isNew(configuredCommand()) && (await hasProjectFile()))
      await popUp(missing());
  });
}
