// Joins the tab of loop nests to the editor.
import type { LoopsHost, Source } from "../loops/engine";
import type { Documents } from "./documents";
import { lightAccesses } from "./editor/lights";

function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** `tell` is to be called when the file, its text or the cursor may have changed. */
export function loopsHost(
  documents: Documents,
  ask: LoopsHost["ask"],
): LoopsHost & { tell(): void } {
  const { view } = documents;
  let listener: ((source: Source | undefined) => void) | undefined;
  let told: unknown[] = [];
  const tell = (): void => {
    const { doc, selection } = view.state;
    const [path, line] = [documents.current?.path, doc.lineAt(selection.main.head).number];
    if (!listener || [path, line, doc].every((each, index) => each === told[index])) return;
    told = [path, line, doc];
    listener(path === undefined ? undefined : { path, line, text: doc.toString() });
  };
  return {
    ask,
    tell,
    offer: download,
    follow(next) {
      [listener, told] = [next, []];
      tell();
      return () => (listener = undefined);
    },
    mark: (path, ranges) => lightAccesses(view, path === documents.current?.path ? ranges : []),
    async rewrite(source, text) {
      if (source.path !== documents.current?.path || source.text !== view.state.doc.toString())
        throw new Error("The file has changed meanwhile, so nothing was written.");
      documents.replaceText(text);
      if (!(await documents.save()))
        throw new Error("The editor has the new code, but could not save it.");
    },
  };
}
