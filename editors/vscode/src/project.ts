// A project as the server tells of it, and the names of its files in the editor and on the board.
import fs from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import { type Board, resultOf, sourceOf, toolsOf } from "@web/model/board";

export interface Project {
  /** Without links. */
  root: string;
  /** The same folder, as the editor knows it. */
  uri: vscode.Uri;
  trusted: boolean;
  board: Board;
}

export function uriOf(project: Project, file: string): vscode.Uri {
  const isOutside = path.isAbsolute(file) || file.startsWith("../");
  return isOutside
    ? vscode.Uri.file(path.resolve(project.root, file))
    : vscode.Uri.joinPath(project.uri, file);
}

function withoutLinks(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return file;
  }
}

/** What the board calls the document, if any result is about it. */
export function nameOf(project: Project, document: vscode.TextDocument): string | undefined {
  if (document.uri.scheme !== "file") return undefined;
  const real = withoutLinks(document.fileName);
  const names = [
    path.relative(project.uri.fsPath, document.fileName),
    path.relative(project.root, real),
    real,
  ];
  const results = toolsOf(project.board).map((tool) => resultOf(project.board, tool));
  return names.find((name) => results.some((result) => sourceOf(result, name) !== undefined));
}

export function holds(project: Project, uri: vscode.Uri): boolean {
  return uri.scheme === "file" && uri.fsPath.startsWith(path.join(project.uri.fsPath, "/"));
}
