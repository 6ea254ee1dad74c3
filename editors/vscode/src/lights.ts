// Lights, labels and joins the lines of what is selected in the panel.
import * as vscode from "vscode";
import { type Place, type Result, resultOf } from "@web/model/board";
import { baseName } from "@web/model/format";
import { type Project, nameOf } from "./project";
import { redrawOn } from "./redraw";
import type { Store } from "./store";
import { endOfLine, locate } from "./tracking";

const MOST_NAMED = 3;

interface Selection {
  project: Project;
  tool: string;
  result: Result | undefined;
  places: Place[];
  label: string;
}

/** Says where the other ends are, since they may be out of view. */
function labelFor(label: string, others: string[]): string {
  const more = others.length > MOST_NAMED ? ` and ${others.length - MOST_NAMED} more` : "";
  const named = others.length ? `, with ${others.slice(0, MOST_NAMED).join(", ")}${more}` : "";
  return `◀ ${label}${named}`.replace(/\s+/g, " ");
}

function labelsIn(document: vscode.TextDocument, selection: Selection): vscode.DecorationOptions[] {
  const { project, result, places, label } = selection;
  const name = nameOf(project, document);
  const here = places.filter(({ file }) => file === name);
  const lines = [...new Set(here.map((place) => locate(document, result, place).line))];
  const elsewhere = places
    .filter(({ file }) => file !== name)
    .map(({ file, line }) => `${baseName(file ?? "")}:${line}`);
  return lines.map((line) => {
    const others = lines.filter((other) => other !== line).map((other) => `line ${other + 1}`);
    const contentText = labelFor(label, [...others, ...new Set(elsewhere)]);
    return { range: endOfLine(document, line), renderOptions: { after: { contentText } } };
  });
}

export class Lights {
  private readonly color = new vscode.ThemeColor("editorInfo.foreground");
  private readonly lit = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: "#3794ff26", // faint enough for text to be read on it in any theme
    overviewRulerColor: this.color,
    after: { margin: "0 0 0 1.5em", color: this.color },
  });
  private readonly join = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    borderColor: this.color,
    borderStyle: "solid",
    borderWidth: "0 0 0 2px",
  });
  private readonly listeners: vscode.Disposable;
  private selection: Selection | undefined;
  private isOn = true;

  constructor(store: Store) {
    this.listeners = redrawOn([store.onChange], () => this.draw());
  }

  dispose(): void {
    vscode.Disposable.from(this.listeners, this.lit, this.join).dispose();
  }

  select(project: Project, tool: string, places: Place[], label: string): void {
    this.selection = { project, tool, result: resultOf(project.board, tool), places, label };
    this.draw();
  }

  /** They are off while the panel, which explains them, is out of view. */
  turn(isOn: boolean): void {
    this.isOn = isOn;
    this.draw();
  }

  private get shown(): Selection | undefined {
    const chosen = this.isOn ? this.selection : undefined;
    const isCurrent = chosen && resultOf(chosen.project.board, chosen.tool) === chosen.result;
    return isCurrent ? chosen : undefined;
  }

  private draw(): void {
    const selection = this.shown;
    for (const editor of vscode.window.visibleTextEditors) {
      const labels = selection ? labelsIn(editor.document, selection) : [];
      const ranges = labels.map(({ range }) => range);
      editor.setDecorations(this.lit, labels);
      editor.setDecorations(this.join, ranges.length ? [ranges.reduce((a, b) => a.union(b))] : []);
    }
  }
}
