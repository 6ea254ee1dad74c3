// The extension's side of the panel: keeps its webview up to date, and does what that asks.
import * as vscode from "vscode";
import type { Board } from "@web/model/board";
import type { Focus, Settings } from "@web/panel/host";
import type { Request, Update } from "@web/webview/messages";
import { apply } from "./apply";
import { jump } from "./jump";
import type { Lights } from "./lights";
import { LoopsBridge } from "./loops";
import { noticeOf } from "./notices";
import { loadPage } from "./page";
import type { Project } from "./project";
import type { Server } from "./server";
import type { Store } from "./store";
import { inNotification } from "./text";

export const PANEL_ID = "heddle.panel";

/** What the page has been sent. */
interface Sent {
  root: string | null;
  board: Board;
  settings?: Settings;
}

function changesBetween(before: Board, now: Board): Board {
  const keys = Object.keys({ ...before, ...now }).filter((key) => before[key] !== now[key]);
  return Object.fromEntries(keys.map((key) => [key, now[key] ?? null]));
}

function complain(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  void vscode.window.showWarningMessage(inNotification(message));
}

function createView(): vscode.WebviewPanel {
  const options = { retainContextWhenHidden: true, enableFindWidget: true };
  return vscode.window.createWebviewPanel(PANEL_ID, "Heddle", vscode.ViewColumn.Beside, options);
}

export class PanelView implements vscode.WebviewPanelSerializer {
  private view: vscode.WebviewPanel | undefined;
  /** Undefined until the page listens. */
  private sent: Sent | undefined;
  private loops: LoopsBridge | undefined;
  private focus: Focus | undefined;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly store: Store,
    private readonly server: Server,
    private readonly lights: Lights,
  ) {}

  /** VS Code calls this for a panel that was open when its window last closed. */
  async deserializeWebviewPanel(view: vscode.WebviewPanel): Promise<void> {
    if (this.view) view.dispose();
    else this.adopt(view);
  }

  /** It has a column beside the code: a race with its fix is too tall for the bottom panel. */
  show(root?: string, focus?: Focus): void {
    if (typeof root === "string") this.store.choose(root);
    this.focus = focus;
    if (this.view) this.view.reveal();
    else this.adopt(createView());
    this.update();
  }

  private adopt(view: vscode.WebviewPanel): void {
    this.view = view;
    view.iconPath = vscode.Uri.joinPath(this.extension, "media/icon.png");
    this.loops = new LoopsBridge(this.store, (news) => void view.webview.postMessage(news));
    const follower = this.store.onChange(() => this.update());
    view.webview.onDidReceiveMessage((request: Request) => this.take(request).catch(complain));
    view.onDidChangeViewState(() => {
      this.lights.turn(view.visible);
      this.update();
    });
    view.onDidDispose(() => {
      follower.dispose();
      this.loops?.dispose();
      this.lights.turn(false);
      this.view = this.sent = undefined;
    });
    this.lights.turn(true);
    loadPage(view.webview, this.extension);
  }

  /** A hidden page is sent nothing, and catches up when it is shown. */
  private update(): void {
    if (!this.view?.visible || !this.sent) return;
    const { root = null, board = {} } = this.store.current ?? {};
    const { settings } = this.store;
    const update: Update = {
      root,
      changes: changesBetween(root === this.sent.root ? this.sent.board : {}, board),
      notice: noticeOf(this.store),
      ...(settings !== this.sent.settings && { settings }),
      ...(this.focus && { focus: this.focus }),
    };
    this.sent = { root, board, settings };
    this.focus = undefined;
    void this.view.webview.postMessage(update);
  }

  private async take(request: Request): Promise<void> {
    const project = this.store.current;
    if (request.kind === "ready") {
      this.sent = { root: null, board: {} };
      this.update();
    } else if (request.kind === "settings") {
      // An echo would pull back a slider that has moved on.
      if (this.sent) this.sent.settings = request.settings;
      this.store.setSettings(request.settings);
    } else if (request.kind === "act") {
      if (noticeOf(this.store)?.actions.some(({ command }) => command === request.command))
        await vscode.commands.executeCommand(request.command);
    } else if (project) {
      await this.actIn(project, request);
    }
  }

  private async actIn(project: Project, request: Request): Promise<void> {
    switch (request.kind) {
      case "loops":
        return this.loops?.take(project, request.request);
      case "jump":
        return jump(project, request.tool, request.place);
      case "light":
        return this.lights.select(project, request.tool, request.places, request.label);
      case "apply":
        return apply(project, request.tool, request.edit);
      case "pause":
        return this.server.execute(
          request.isPaused ? "heddle.pause" : "heddle.resume",
          project.root,
        );
      case "runAgain":
        return this.server.execute("heddle.runAgain");
      case "runOnce":
        return this.server.execute("heddle.runOnce", project.root, request.tool);
    }
  }
}
