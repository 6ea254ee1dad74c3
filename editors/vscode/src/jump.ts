// Shows a place in an editor, and flashes its line.
import * as vscode from "vscode";
import { type Place, resultOf } from "@web/model/board";
import { offsetOf } from "@web/model/lines";
import { type Project, uriOf } from "./project";
import { locate } from "./tracking";

const FLASH_MS = 1200;

function flash(editor: vscode.TextEditor, range: vscode.Range): void {
  const type = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
  });
  editor.setDecorations(type, [range]);
  setTimeout(() => type.dispose(), FLASH_MS);
}

/** A column that has code, so that the document does not cover the panel. */
export function columnFor(document: vscode.TextDocument): vscode.ViewColumn {
  const editors = vscode.window.visibleTextEditors.filter(({ viewColumn }) => viewColumn);
  const editor = editors.find((each) => each.document === document) ?? editors[0];
  return editor?.viewColumn ?? vscode.ViewColumn.Beside;
}

/** The keyboard stays in the panel, so that the user can go down a list. */
export async function jump(project: Project, tool: string, place: Place): Promise<void> {
  if (place.file === null) return;
  const document = await vscode.workspace.openTextDocument(uriOf(project, place.file));
  const { line, same } = locate(document, resultOf(project.board, tool), place);
  const { text, firstNonWhitespaceCharacterIndex: start } = document.lineAt(line);
  const column = same && place.from !== undefined ? offsetOf(text, place.from) : start;
  const selection = new vscode.Range(line, column, line, column);
  const options = { selection, viewColumn: columnFor(document), preserveFocus: true };
  flash(await vscode.window.showTextDocument(document, options), selection);
}
