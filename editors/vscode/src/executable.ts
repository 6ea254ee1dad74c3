// Finds the `heddle` command.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import * as vscode from "vscode";

export function configuredCommand(): string {
  return vscode.workspace.getConfiguration("heddle").get<string>("path") || "heddle";
}

function canRun(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

function candidatesFor(command: string): string[] {
  if (command.startsWith("~/")) return [path.join(os.homedir(), command.slice(2))];
  const first = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
  if (command.includes("/")) return [path.resolve(first, command)];
  // A desktop's launcher often leaves ~/.local/bin out of PATH.
  const folders = [...(process.env.PATH ?? "").split(":"), path.join(os.homedir(), ".local/bin")];
  return folders.filter((each) => path.isAbsolute(each)).map((each) => path.join(each, command));
}

/** Every process that the extension starts is found here, so Restricted Mode finds none. */
export function findHeddle(): string | undefined {
  return vscode.workspace.isTrusted ? candidatesFor(configuredCommand()).find(canRun) : undefined;
}
