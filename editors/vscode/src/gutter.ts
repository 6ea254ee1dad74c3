// Markers and curves in the gutter, and a count at the end of each large site's line.
import * as vscode from "vscode";
import { type Hotspot, faultsIn, hotspotsIn } from "./annotations";
import { countOf, curveIcon, faultIcon } from "./pictures";
import { redrawOn } from "./redraw";
import type { Store } from "./store";
import { endOfLine } from "./tracking";

// Each different picture is a style rule for VS Code, so only lines near the view are drawn.
const MARGIN_LINES = 40;

function isNearView(editor: vscode.TextEditor, line: number): boolean {
  return editor.visibleRanges.some(
    ({ start, end }) => line >= start.line - MARGIN_LINES && line <= end.line + MARGIN_LINES,
  );
}

function badgeOf(document: vscode.TextDocument, hotspot: Hotspot): vscode.DecorationOptions {
  const contentText = `\u00a0${countOf(hotspot)}\u00a0`;
  const after = { contentText, fontStyle: hotspot.stale ? "italic" : "normal" };
  return { range: endOfLine(document, hotspot.line), renderOptions: { after } };
}

export class Gutter {
  /** By the address of the picture. */
  private readonly icons = new Map<string, vscode.TextEditorDecorationType>();
  private readonly badge = vscode.window.createTextEditorDecorationType({
    after: {
      margin: "0 0 0 1.5em",
      color: new vscode.ThemeColor("descriptionForeground"),
      backgroundColor: new vscode.ThemeColor("editorInlayHint.background"),
    },
  });
  private readonly listeners: vscode.Disposable;

  constructor(private readonly store: Store) {
    this.listeners = redrawOn(
      [
        store.onChange,
        vscode.window.onDidChangeTextEditorVisibleRanges,
        vscode.window.onDidChangeActiveColorTheme,
      ],
      () => this.draw(),
    );
  }

  dispose(): void {
    vscode.Disposable.from(this.listeners, this.badge, ...this.icons.values()).dispose();
  }

  private draw(): void {
    const used = new Set(vscode.window.visibleTextEditors.flatMap((each) => this.drawIn(each)));
    for (const [picture, type] of this.icons) {
      if (used.has(picture)) continue;
      type.dispose();
      this.icons.delete(picture);
    }
  }

  /** Returns the pictures that it used. A line has room for one, and a fault comes first. */
  private drawIn(editor: vscode.TextEditor): string[] {
    const isNear = ({ line }: { line: number }): boolean => isNearView(editor, line);
    const hotspots = hotspotsIn(this.store, editor.document).filter(isNear);
    const faults = faultsIn(this.store, editor.document).filter(isNear).reverse();
    const pictures = new Map<number, string>();
    for (const hotspot of hotspots) pictures.set(hotspot.line, curveIcon(hotspot));
    const badges = new Map(hotspots.map((each) => [each.line, badgeOf(editor.document, each)]));
    for (const fault of faults) pictures.set(fault.line, faultIcon(fault));
    editor.setDecorations(this.badge, [...badges.values()]);
    this.placeIcons(editor, pictures);
    return [...pictures.values()];
  }

  private placeIcons(editor: vscode.TextEditor, pictures: Map<number, string>): void {
    const ranges = new Map([...this.icons.keys()].map((key) => [key, [] as vscode.Range[]]));
    for (const [line, picture] of pictures)
      ranges.set(picture, [...(ranges.get(picture) ?? []), new vscode.Range(line, 0, line, 0)]);
    for (const [picture, lines] of ranges) editor.setDecorations(this.typeFor(picture), lines);
  }

  private typeFor(picture: string): vscode.TextEditorDecorationType {
    const type =
      this.icons.get(picture) ??
      vscode.window.createTextEditorDecorationType({
        gutterIconPath: vscode.Uri.parse(picture),
        gutterIconSize: "contain",
        rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
      });
    this.icons.set(picture, type);
    return type;
  }
}
