// The commands of the palette, and those behind the buttons of notices.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { toolsOf } from "@web/model/board";
import { findHeddle } from "./executable";
import { columnFor } from "./jump";
import { noticeOf, popUp } from "./notices";
import type { PanelView } from "./panel";
import { type Project, uriOf } from "./project";
import type { Server } from "./server";
import type { Store } from "./store";
import { inNotification } from "./text";

async function explain(store: Store): Promise<void> {
  const notice = noticeOf(store);
  if (notice) await popUp(notice, store.current?.root);
}

/** A task has a terminal, where ssh can prompt, and which stays open to be read. */
async function runInTerminal(store: Store, words: string[], folder?: string): Promise<void> {
  const heddle = findHeddle();
  if (!heddle) return explain(store);
  const execution = new vscode.ProcessExecution(heddle, words, { cwd: folder });
  const scope = vscode.TaskScope.Workspace;
  const task = new vscode.Task({ type: "process" }, scope, words.join(" "), "heddle", execution);
  task.presentationOptions = { focus: true, clear: true };
  await vscode.tasks.executeTask(task);
}

async function setUp(store: Store): Promise<void> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (!folders.length) return void vscode.window.showWarningMessage("Open your program's folder.");
  const folder = folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders[0];
  if (folder) await runInTerminal(store, ["init"], folder.uri.fsPath);
}

async function trust(store: Store, project: Project): Promise<void> {
  const heddle = findHeddle();
  if (!heddle) return explain(store);
  try {
    await promisify(execFile)(heddle, ["trust", project.root]);
  } catch (error) {
    await vscode.window.showErrorMessage(inNotification(String(error)));
  }
}

async function openProjectFile(project: Project): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uriOf(project, "heddle.yaml"));
  await vscode.window.showTextDocument(document, columnFor(document));
}

async function runTool(server: Server, { root, board }: Project): Promise<void> {
  const tool = await vscode.window.showQuickPick(toolsOf(board), { title: "Run which tool?" });
  if (tool) await server.execute("heddle.runOnce", root, tool);
}

export function registerCommands(
  store: Store,
  server: Server,
  panel: PanelView,
): vscode.Disposable {
  const inProject = (act: (project: Project) => unknown) => (root?: unknown) => {
    const project = typeof root === "string" ? store.projects.get(root) : store.current;
    return project ? act(project) : explain(store);
  };
  const ifTrusted = (act: (project: Project) => unknown) =>
    inProject((project) => (project.trusted ? act(project) : explain(store)));
  const commands = {
    show: panel.show.bind(panel),
    init: () => setUp(store),
    doctor: () => runInTerminal(store, ["doctor"], store.current?.root),
    trust: inProject((project) => trust(store, project)),
    openProjectFile: inProject(openProjectFile),
    push: ifTrusted(({ root }) => runInTerminal(store, ["sync"], root)),
    pull: ifTrusted(({ root }) => runInTerminal(store, ["sync", "--pull"], root)),
    run: ifTrusted(() => server.execute("heddle.runAgain")),
    runTool: ifTrusted((project) => runTool(server, project)),
    // The language client registers the server's commands, so these need other names.
    pauseTools: ifTrusted(({ root }) => server.execute("heddle.pause", root)),
    resumeTools: ifTrusted(({ root }) => server.execute("heddle.resume", root)),
    clean: ifTrusted(({ root }) => runInTerminal(store, ["clean"], root)),
    measure: ifTrusted(async ({ root }) => {
      await server.execute("heddle.runOnce", root, "scale");
      panel.show(root, { tool: "profile" });
    }),
    restart: () => server.restart(),
    showLog: () => server.log.show(),
    setPath: () => vscode.commands.executeCommand("workbench.action.openSettings", "heddle.path"),
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, act]) =>
      vscode.commands.registerCommand(`heddle.${name}`, act),
    ),
  );
}
