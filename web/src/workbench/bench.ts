// The workbench's state, which ties the board, the panel and the editor together.
import type { StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type Board, type Edit, type Place, statusOf, toolsOf, withChanges } from "../model/board";
import { mapLines, splitLines } from "../model/lines";
import { type SiteMark, faultMarks, siteMarks } from "../model/marks";
import type { Focus, Host, Settings } from "../panel/host";
import type { Backend } from "./backend";
import { Documents } from "./documents";
import { basics } from "./editor/basics";
import { gutters, markGutters } from "./editor/gutters";
import { flashLine, lightLines, lights } from "./editor/lights";
import { type Locator, locator } from "./editor/locator";
import { loopsHost } from "./loops";
import { type Preferences, applyTheme, keepPreferences, loadPreferences } from "./preferences";

const TYPING_PAUSE_MS = 200;

function sameItems(one: unknown[], other: unknown[]): boolean {
  return one.length === other.length && one.every((item, index) => item === other[index]);
}

export class Bench {
  board: Board = {};
  paths: string[] = [];
  preferences = loadPreferences();
  settings: Settings = { threshold: this.preferences.threshold, cores: null };
  isConnected = true;
  focus?: Focus;
  lit = { tool: "", places: [] as Place[], label: "" };
  hover?: { mark: SiteMark; box: DOMRect };
  readonly documents: Documents;
  readonly host: Host;
  readonly isReport: boolean;
  onChange: () => void = () => undefined;

  private hasChosenFile = false;
  private readonly drawn = new Map<string, unknown[]>(); // what each layer was last made from
  private readonly loops?: ReturnType<typeof loopsHost>;
  private typing?: number;
  private onCursor?: (place: Place) => void;

  constructor(private readonly backend: Backend) {
    this.isReport = !backend.write;
    const onEdit = EditorView.updateListener.of((update) => {
      if (update.docChanged) this.noticeTyping();
      const line = update.state.doc.lineAt(update.state.selection.main.head).number;
      if (update.selectionSet && !update.docChanged) this.loops?.tell();
      if (update.selectionSet)
        this.onCursor?.({ file: this.documents.current?.path ?? null, line });
    });
    this.documents = new Documents(
      backend,
      (path) => [basics(path, this.isReport), gutters, lights, onEdit],
      () => this.update(),
    );
    this.loops = backend.askLoops && loopsHost(this.documents, backend.askLoops);
    this.host = {
      loops: this.loops,
      jump: (tool, place) => void this.jump(tool, place),
      light: (tool, places, label) => this.set({ lit: { tool, places, label } }),
      changeSettings: (settings) => {
        this.settings = settings;
        this.prefer({ threshold: settings.threshold });
      },
      traces: backend.traces,
      lab: backend.lab && {
        ...backend.lab,
        jump: (place, source) => void this.jumpFrom(source, place),
      },
      followCursor: (listener) => {
        this.onCursor = listener;
        return () => (this.onCursor = undefined);
      },
      ...(backend.run && {
        apply: (tool, edit) => void this.apply(tool, edit),
        runAgain: () => this.run(),
        runOnce: (tool) => this.run(tool),
        pause: (isPaused) =>
          void backend.pause?.(isPaused).catch(() => this.set({ isConnected: false })),
      }),
    };
  }

  start(): void {
    void this.backend.traces?.list().then((entries) => {
      if (entries[0]?.is_given) this.set({ focus: { tool: "trace" } });
    });
    this.backend.listen({
      onBoard: (changes, isWhole) => {
        this.set({ board: withChanges(isWhole ? {} : this.board, changes) });
        if (isWhole || "files" in changes) void this.lookAtDisk();
        else this.chooseFirstFile();
      },
      onConnection: (isConnected) => this.set({ isConnected }),
    });
  }

  set(
    changes: Partial<Pick<Bench, "board" | "paths" | "isConnected" | "focus" | "lit" | "hover">>,
  ): void {
    Object.assign(this, changes);
    this.update();
  }

  prefer(changes: Partial<Preferences>): void {
    this.preferences = { ...this.preferences, ...changes };
    keepPreferences(this.preferences);
    applyTheme(this.preferences);
    this.update();
  }

  async lookAtDisk(): Promise<void> {
    this.documents.refresh();
    const paths = await this.backend.list().catch(() => this.paths);
    if (!sameItems(paths, this.paths)) this.set({ paths });
    this.chooseFirstFile();
  }

  open(path: string): Promise<boolean> {
    this.hasChosenFile = true;
    return this.documents.show(path);
  }

  /** Goes to the next or the previous fault of the whole project. */
  stepThroughFaults(step: 1 | -1): void {
    const marks = faultMarks(this.board).filter(({ finding, place }) => finding === place);
    const at = marks.findIndex(
      ({ tool, index }) => tool === this.focus?.tool && index === this.focus.finding,
    );
    const mark = marks.at((at < 0 && step < 0 ? -1 : at + step) % marks.length);
    if (!mark) return;
    this.set({ focus: { tool: mark.tool, finding: mark.index } });
    void this.jump(mark.tool, mark.place);
  }

  /** What a click in the gutter does, for the cursor's line. */
  explainLine(): void {
    const { current, view } = this.documents;
    if (!current) return;
    const locate = this.locator();
    const here = view.state.doc.lineAt(view.state.selection.main.head).number;
    const fault = faultMarks(this.board, current.path).find(
      ({ tool, place }) => locate(tool, place).line.number === here,
    );
    const site = siteMarks(this.board, current.path, 0).find(
      (mark) => locate("profile", mark.site).line.number === here,
    );
    if (fault) this.set({ focus: { tool: fault.tool, finding: fault.index } });
    else if (site) this.set({ focus: { tool: "profile", site: site.index } });
  }

  private locator(): Locator {
    return locator(this.board, this.documents.current?.path ?? "", this.documents.view.state.doc);
  }

  private run(tool?: string): void {
    this.backend.run?.(tool).catch(() => this.set({ isConnected: false }));
  }

  /** Until the user chooses, the editor shows the first fault, or else the likeliest source. */
  private chooseFirstFile(): void {
    if (this.hasChosenFile) return;
    const fault = faultMarks(this.board).find(({ place }) => this.paths.includes(place.file ?? ""));
    const sources = this.paths.filter((path) => /\.(c|cc|cpp|cilk|f|f90)$/i.test(path));
    const path = sources.find((each) => /(^|\/)main\./.test(each)) ?? sources[0] ?? this.paths[0];
    if (fault) void this.jump(fault.tool, fault.place, false);
    else if (path && !this.documents.current) void this.documents.show(path);
  }

  private async jump(tool: string, place: Place, flashes = true): Promise<void> {
    const isByLink = document.activeElement?.matches(".place");
    if (!place.file || !(await this.open(place.file))) return;
    const { view } = this.documents;
    const { line, from } = this.locator()(tool, place);
    view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(line.from, { y: "center" }),
    });
    if (flashes) flashLine(view, line);
    if (isByLink) view.focus();
  }

  /** For a place in a text that is in no tool's result. */
  private async jumpFrom(source: string, place: Place): Promise<void> {
    if (!place.file || !(await this.open(place.file))) return;
    const now = splitLines(this.documents.view.state.doc.toString());
    const { line } = source ? mapLines(splitLines(source), now)(place.line) : place;
    await this.jump("", { ...place, line });
  }

  private async apply(tool: string, edit: Edit): Promise<void> {
    if (!edit.file || !(await this.open(edit.file))) return;
    const { view } = this.documents;
    const { line, from, same } = this.locator()(tool, { ...edit, from: edit.at });
    const isThere = view.state.sliceDoc(Math.max(0, from - edit.text.length), from) === edit.text;
    if (!same || isThere) {
      this.documents.complain(
        "That line has changed since this result. Save, and wait for the next.",
      );
      return;
    }
    view.dispatch({
      changes: { from, insert: edit.text },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    flashLine(view, view.state.doc.line(line.number));
    await this.documents.save();
  }

  private noticeTyping(): void {
    this.hasChosenFile = true;
    clearTimeout(this.typing);
    this.typing = setTimeout(() => {
      this.drawn.clear();
      this.update();
    }, TYPING_PAUSE_MS);
    this.onChange();
  }

  private update(): void {
    this.markEditor();
    this.loops?.tell();
    this.onChange();
  }

  private markEditor(): void {
    const { board, settings, lit } = this;
    const { current, view } = this.documents;
    const results = toolsOf(board).flatMap((tool) => [
      board[`result/${tool}`],
      statusOf(board, tool)?.stale,
    ]);
    if (!current) return;
    const effects: StateEffect<unknown>[] = [];
    const locate = this.locator();
    if (this.isNew("marks", [current, settings, ...results])) {
      this.hover = undefined;
      effects.push(
        ...markGutters({
          board,
          settings,
          locate,
          file: current.path,
          onFocus: (focus) => this.set({ focus }),
          onHover: (hover) => this.set({ hover }),
        }),
      );
    }
    if (this.isNew("lights", [current, lit, ...results])) {
      const here = lit.places.filter(({ file }) => file === current.path);
      effects.push(lightLines(here.map((place) => locate(lit.tool, place).line)));
    }
    if (effects.length) view.dispatch({ effects });
  }

  private isNew(layer: string, makings: unknown[]): boolean {
    const before = this.drawn.get(layer) ?? [];
    this.drawn.set(layer, makings);
    return !sameItems(makings, before);
  }
}
