// CodeMirror as a plain editor of C. Its looks are in styles/editor.css.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { yaml } from "@codemirror/lang-yaml";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { fortran } from "@codemirror/legacy-modes/mode/fortran";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const cilkKeywords = new MatchDecorator({
  regexp: /\b(?:cilk|_Cilk)_(?:spawn|sync|for|scope|reducer)\b/g,
  decoration: Decoration.mark({ class: "cilk" }),
});

const cilk = ViewPlugin.define(
  (view) => ({
    marks: cilkKeywords.createDeco(view),
    update(update: ViewUpdate): void {
      this.marks = cilkKeywords.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

function languageOf(path: string): Extension {
  if (/\.(c|h|cc|hh|cpp|hpp|cxx|cilk|cilkh|inc)$/i.test(path))
    return [cpp(), cilk, indentUnit.of("    ")];
  if (/\.(f|for|f77|f9[05]|f0[38])$/i.test(path)) return StreamLanguage.define(fortran);
  if (/\.ya?ml$/.test(path)) return yaml();
  return /(^|\/)(GNU)?makefile[^/]*$|\.mk$/i.test(path) ? indentUnit.of("\t") : [];
}

export function basics(path: string, isReadOnly: boolean): Extension {
  return [
    EditorState.lineSeparator.of("\n"),
    EditorState.readOnly.of(isReadOnly),
    EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
    EditorView.contentAttributes.of({ "aria-label": path }),
    history(),
    search({ top: true }),
    indentOnInput(),
    bracketMatching(),
    highlightActiveLine(),
    highlightSpecialChars(),
    syntaxHighlighting(classHighlighter),
    keymap.of([
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      ...(isReadOnly ? [] : [indentWithTab]),
    ]),
    languageOf(path),
  ];
}
