// All that the extension knows. The server and the user's choices change it, and the views follow.
import * as vscode from "vscode";
import { type Board, withChanges } from "@web/model/board";
import { type Settings, usualSettings } from "@web/panel/host";
import { type Project, holds } from "./project";

export type ServerState = "restricted" | "missing" | "starting" | "running" | "stopped";

export class Store {
  server: ServerState = "starting";
  settings: Settings = usualSettings;
  readonly projects = new Map<string, Project>();
  private chosenRoot: string | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onChange = this.changed.event;

  /** The project that the status item, the panel and the commands are about. */
  get current(): Project | undefined {
    return this.projects.get(this.chosenRoot ?? "") ?? [...this.projects.values()][0];
  }

  choose(root: string): void {
    if (root === this.chosenRoot) return;
    this.chosenRoot = root;
    this.changed.fire();
  }

  /** Chooses the innermost project that has the active file. */
  followEditor(): void {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const around = [...this.projects.values()].filter((project) => uri && holds(project, uri));
    const [innermost] = around.sort((a, b) => b.root.length - a.root.length);
    if (innermost) this.choose(innermost.root);
  }

  setServer(state: ServerState): void {
    this.server = state;
    if (state !== "running") this.projects.clear();
    this.changed.fire();
  }

  setSettings(settings: Settings): void {
    this.settings = settings;
    this.changed.fire();
  }

  setProject(root: string, uri: vscode.Uri, trusted: boolean): void {
    const known = this.projects.get(root);
    if (known?.trusted === trusted) return;
    this.projects.set(root, { root, uri, trusted, board: known?.board ?? {} });
    this.followEditor();
    this.changed.fire();
  }

  removeProject(root: string): void {
    this.projects.delete(root);
    this.changed.fire();
  }

  changeBoard(root: string, changes: Board): void {
    const project = this.projects.get(root);
    if (!project) return;
    project.board = withChanges(project.board, changes);
    this.changed.fire();
  }
}
