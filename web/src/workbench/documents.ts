// The files that are open, the one that the editor shows, and how each stands to the disk.
import { isolateHistory } from "@codemirror/commands";
import { EditorState, type Extension, type StateEffect, type Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Backend, Stored } from "./backend";
import { type Format, decode, encode, misfit } from "./encoding";

interface OpenFile {
  path: string;
  /** Out of date while the editor shows it. */
  state: EditorState;
  scroll?: StateEffect<unknown>;
  /** The text, version and format that the disk was last seen to have. */
  saved: Text;
  version: string;
  format: Format;
  /** What the disk has now, if that clashes with unsaved edits. */
  clash?: Stored;
  isDeleted: boolean;
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The smallest one change from a text to another, which leaves the cursor where it was. */
function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  let tail = 0;
  while (from < shorter && old[from] === text[from]) from++;
  while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

export class Documents {
  readonly view = new EditorView();
  current?: OpenFile;
  /** Why the last thing that was asked for did not happen. */
  complaint = "";
  private readonly files = new Map<string, OpenFile>();
  // One thing at a time goes to the disk, so that a slow read cannot undo a later save.
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly backend: Backend,
    private readonly extensionsFor: (path: string) => Extension,
    private readonly onChange: () => void,
  ) {}

  isEdited(path: string): boolean {
    const file = this.files.get(path);
    return !!file && !(file === this.current ? this.view.state : file.state).doc.eq(file.saved);
  }

  editedPaths(): string[] {
    return [...this.files.keys()].filter((path) => this.isEdited(path));
  }

  /** Gives whether the editor now shows it. */
  show(path: string): Promise<boolean> {
    return this.inTurn(`Cannot open ${path}.`, async () => {
      const known = this.files.get(path);
      this.turnTo(known ?? (await this.load(path)));
      if (known) await this.compareWithDisk(known).catch(() => undefined);
    });
  }

  save(): Promise<boolean> {
    const file = this.current;
    return this.inTurn("Not saved.", async () => {
      if (file && file === this.current) await this.write(file);
    });
  }

  /** Changes the text in the editor, as one edit that can be undone. */
  replaceText(text: string): void {
    this.view.dispatch({
      changes: difference(this.view.state.doc.toString(), text),
      annotations: isolateHistory.of("full"),
    });
  }

  /** Follows a change on disk, unless there are edits here to lose. */
  refresh(): void {
    const compare = (): Promise<void> | undefined =>
      this.current && this.compareWithDisk(this.current);
    this.queue = this.queue.then(compare).then(this.onChange, () => undefined);
  }

  /** Settles a clash. It is an edit like any other, so undoing it brings the user's text back. */
  takeDiskVersion(): void {
    if (this.current?.clash) this.adopt(this.current, this.current.clash);
    this.onChange();
  }

  complain(message: string): void {
    this.complaint = message;
    this.onChange();
  }

  private inTurn(ifFailed: string, work: () => Promise<void>): Promise<boolean> {
    const done = this.queue.then(work).then(
      () => "",
      (error: unknown) => `${ifFailed} ${messageOf(error)}`,
    );
    this.queue = done.then((complaint) => this.complain(complaint));
    return done.then((complaint) => !complaint);
  }

  private async load(path: string): Promise<OpenFile> {
    const { bytes, version } = await this.backend.read(path);
    const decoded = bytes && decode(bytes);
    if (!decoded) throw new Error(bytes ? "It is not text." : "There is no such file.");
    const state = EditorState.create({ doc: decoded.text, extensions: this.extensionsFor(path) });
    const file = {
      path,
      state,
      saved: state.doc,
      version,
      format: decoded.format,
      isDeleted: false,
    };
    this.files.set(path, file);
    return file;
  }

  private turnTo(file: OpenFile): void {
    if (file === this.current) return;
    if (this.current)
      Object.assign(this.current, { state: this.view.state, scroll: this.view.scrollSnapshot() });
    this.current = file;
    this.view.setState(file.state);
    this.view.dispatch({ effects: file.scroll ?? EditorView.scrollIntoView(0) });
  }

  private async write(file: OpenFile): Promise<void> {
    if (!this.backend.write) throw new Error("A report cannot be changed.");
    const doc = this.view.state.doc;
    const letter = misfit(doc.toString(), file.format);
    if (letter) throw new Error(`This file is in Latin-1, which has no '${letter}'.`);
    const version = await this.backend.write(
      file.path,
      encode(doc.toString(), file.format),
      file.version,
    );
    if (version !== undefined) {
      Object.assign(file, { saved: doc, version, clash: undefined, isDeleted: false });
      return;
    }
    await this.compareWithDisk(file);
    if (file.clash) throw new Error("That would overwrite a change on disk.");
    if (!file.saved.eq(doc) && this.isEdited(file.path))
      throw new Error("The file has just changed on disk. Save again.");
  }

  private async compareWithDisk(file: OpenFile): Promise<void> {
    const stored = await this.backend.read(file.path);
    file.isDeleted = !stored.bytes;
    file.clash = undefined;
    if (stored.version === file.version) return;
    const isAgreed = stored.bytes && decode(stored.bytes)?.text === this.view.state.doc.toString();
    if (!stored.bytes) file.version = stored.version;
    else if (this.isEdited(file.path) && !isAgreed) file.clash = stored;
    else this.adopt(file, stored);
  }

  private adopt(file: OpenFile, stored: Stored): void {
    const decoded = stored.bytes && decode(stored.bytes);
    if (!decoded) {
      file.clash = stored;
      this.complain("The file on disk is no longer text, so it cannot be loaded.");
      return;
    }
    const { text, format } = decoded;
    this.replaceText(text);
    Object.assign(file, {
      saved: this.view.state.doc,
      version: stored.version,
      format,
      clash: undefined,
    });
  }
}
