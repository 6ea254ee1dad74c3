// Applies a finding's fix or suppression, and saves the file so that the tools run.
import * as vscode from "vscode";
import { type Edit, resultOf } from "@web/model/board";
import { offsetOf } from "@web/model/lines";
import { jump } from "./jump";
import { type Project, uriOf } from "./project";
import { locate } from "./tracking";

/** A line that is put above another leaves that one as it was, so it could be put there twice. */
function isApplied(document: vscode.TextDocument, at: vscode.Position, edit: Edit): boolean {
  const before = document.getText(new vscode.Range(new vscode.Position(0, 0), at));
  return before.replaceAll("\r\n", "\n").endsWith(edit.text);
}

/** Throws an error that says why, if it cannot. */
export async function apply(project: Project, tool: string, edit: Edit): Promise<void> {
  if (edit.file === null) return;
  const document = await vscode.workspace.openTextDocument(uriOf(project, edit.file));
  const { line, same } = locate(document, resultOf(project.board, tool), edit);
  if (!same)
    throw new Error(
      `Line ${line + 1} of ${edit.file} has been edited since the run, so Heddle left it alone. Save, and try again with the new result.`,
    );
  const at = new vscode.Position(line, offsetOf(document.lineAt(line).text, edit.at));
  if (!isApplied(document, at, edit)) {
    const change = new vscode.WorkspaceEdit();
    change.insert(document.uri, at, edit.text);
    if (!(await vscode.workspace.applyEdit(change))) throw new Error(`Cannot edit ${edit.file}.`);
  }
  await jump(project, tool, edit);
  await document.save();
}
