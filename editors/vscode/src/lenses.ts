// A link to the panel above each fault, since a gutter's icon takes no click.
import * as vscode from "vscode";
import { resultOf, toolsOf } from "@web/model/board";
import { type Fault, faultName, faultsIn, onePerLine } from "./annotations";
import { sourceFiles } from "./server";
import type { Store } from "./store";
import { inLabel } from "./text";

function lensOf(fault: Fault): vscode.CodeLens {
  return new vscode.CodeLens(new vscode.Range(fault.line, 0, fault.line, 0), {
    title: `Show the ${inLabel(faultName(fault))}`,
    command: "heddle.show",
    arguments: [fault.root, { tool: fault.tool, finding: fault.index }],
  });
}

/** The compiler's messages come and go with each slip, and a lens would move the text each time. */
function deservesLens(store: Store, { root, tool, finding }: Fault): boolean {
  const result = resultOf(store.projects.get(root)?.board ?? {}, tool);
  return finding.level === "error" && !result?.build_messages.includes(finding);
}

function lensesIn(store: Store, document: vscode.TextDocument): vscode.CodeLens[] {
  if (!vscode.workspace.getConfiguration("heddle").get("codeLenses")) return [];
  const faults = faultsIn(store, document).filter((fault) => deservesLens(store, fault));
  return onePerLine(faults).map(lensOf);
}

/** VS Code can lose a click on a lens while it renews them, so other results must not renew them. */
function resultsWithFaults(store: Store): unknown[] {
  return [...store.projects.values()]
    .flatMap(({ board }) => toolsOf(board).map((tool) => resultOf(board, tool)))
    .filter((result) => result?.findings.some(({ level }) => level === "error"));
}

export function showLenses(store: Store): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  let seen: unknown[] = [];
  return vscode.Disposable.from(
    store.onChange(() => {
      const now = resultsWithFaults(store);
      if (now.length !== seen.length || now.some((result, i) => result !== seen[i])) changed.fire();
      seen = now;
    }),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("heddle.codeLenses")) changed.fire();
    }),
    vscode.languages.registerCodeLensProvider(sourceFiles, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: (document) => lensesIn(store, document),
    }),
  );
}
