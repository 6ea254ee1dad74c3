// The extension's side of the tab of loop nests: tells it of the editor's text, and acts for it.
import path from "node:path";
import * as vscode from "vscode";
import type { Range, Source } from "@web/loops/engine";
import type { LoopsNews, LoopsRequest } from "@web/webview/messages";
import { Engines } from "./engines";
import { type Project, holds, uriOf } from "./project";
import type { Store } from "./store";

const TYPING_PAUSE_MS = 200;

async function rewrite(project: Project, source: Source, text: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uriOf(project, source.path));
  if (document.getText() !== source.text)
    throw new Error("The file has changed meanwhile, so nothing was written.");
  const change = new vscode.WorkspaceEdit();
  change.replace(
    document.uri,
    new vscode.Range(document.positionAt(0), document.positionAt(source.text.length)),
    text,
  );
  if (!(await vscode.workspace.applyEdit(change)) || !(await document.save()))
    throw new Error(`Cannot write ${source.path}.`);
}

async function offer(project: Project, name: string, text: string): Promise<void> {
  const uri = await vscode.window.showSaveDialog({ defaultUri: uriOf(project, name) });
  if (uri) await vscode.workspace.fs.writeFile(uri, Buffer.from(text));
}

export class LoopsBridge {
  private readonly engines = new Engines();
  private readonly light = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("editor.wordHighlightStrongBackground"),
    outline: "1px solid",
    outlineColor: new vscode.ThemeColor("focusBorder"),
  });
  private following: vscode.Disposable | undefined;
  private editor: vscode.TextEditor | undefined;
  private pause: NodeJS.Timeout | undefined;

  constructor(
    private readonly store: Store,
    private readonly send: (news: LoopsNews) => void,
  ) {}

  async take(project: Project, request: LoopsRequest): Promise<void> {
    switch (request.kind) {
      case "ask":
        return this.reply(request.id, async () => {
          if (!project.trusted) throw new Error("This project is not trusted.");
          return this.engines.ask(project.root, request.question);
        });
      case "rewrite":
        return this.reply(request.id, () => rewrite(project, request.source, request.text));
      case "follow":
        return this.follow(request.isOn);
      case "mark":
        return this.mark(uriOf(project, request.path), request.ranges);
      case "offer":
        return offer(project, request.name, request.text);
    }
  }

  dispose(): void {
    this.follow(false);
    this.engines.dispose();
    this.light.dispose();
  }

  private async reply(id: number, work: () => Promise<unknown>): Promise<void> {
    const outcome = await work().then(
      (value) => ({ value }),
      (error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }),
    );
    this.send({ loops: "reply", id, ...outcome });
  }

  private follow(isOn: boolean): void {
    const soon = (): void => {
      clearTimeout(this.pause);
      this.pause = setTimeout(() => this.tell(), TYPING_PAUSE_MS);
    };
    clearTimeout(this.pause);
    this.following?.dispose();
    this.following = undefined;
    if (!isOn) return;
    this.following = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor(soon),
      vscode.window.onDidChangeTextEditorSelection(soon),
      vscode.workspace.onDidChangeTextDocument(soon),
    );
    this.tell();
  }

  /** While the panel has the keyboard, no editor is active, and the last one still counts. */
  private tell(): void {
    const project = this.store.current;
    const editors = [
      vscode.window.activeTextEditor,
      this.editor,
      ...vscode.window.visibleTextEditors,
    ];
    this.editor = editors.find(
      (each) => each && project && !each.document.isClosed && holds(project, each.document.uri),
    );
    const source = project &&
      this.editor && {
        path: path.relative(project.uri.fsPath, this.editor.document.fileName),
        text: this.editor.document.getText(),
        line: this.editor.selection.active.line + 1,
      };
    this.send({ loops: "source", source });
  }

  private mark(uri: vscode.Uri, ranges: Range[]): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      const here = document.uri.fsPath === uri.fsPath ? ranges : [];
      editor.setDecorations(
        this.light,
        here.map(
          ({ from, to }) => new vscode.Range(document.positionAt(from), document.positionAt(to)),
        ),
      );
    }
  }
}
