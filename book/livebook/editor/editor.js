// The one editor, of a page's cells and of the code box. The build bundles it with CodeMirror.
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const INDENT = "    ";

// The colours are those of the site's printed code.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--keyword)" },
  { tag: [tags.string, tags.operator], color: "var(--string)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.comment, color: "var(--comment)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--defined)",
  },
]);
const look = EditorView.theme({
  "&": {
    "--keyword": "#6730c5",
    "--string": "#00622f",
    "--number": "#7f4707",
    "--comment": "#515151",
    "--defined": "#005b82",
    borderRadius: "inherit",
    color: "var(--pst-color-text-base)",
    fontSize: "var(--editor-size, 0.78rem)",
  },
  "html[data-theme=dark] &": {
    "--keyword": "#c9b3f0",
    "--string": "#8fd0a8",
    "--number": "#f2ad68",
    "--comment": "#a3adb6",
    "--defined": "#82bfea",
  },
  // A phone zooms in on any smaller text that takes the focus.
  "@media (pointer: coarse)": { "&": { fontSize: "max(16px, var(--editor-size, 0px))" } },
  "&.cm-focused": { outline: "2px solid var(--pst-color-primary)" },
  ".cm-scroller": { fontFamily: "var(--pst-font-family-monospace, monospace)", lineHeight: "1.5" },
  ".cm-content": { caretColor: "currentColor", padding: "0.5em 0" },
  // The rest of a wrapped line hangs, or it would pass for a line with no indentation.
  ".cm-line": { paddingLeft: "calc(6px + 6ch)", textIndent: "-6ch" },
  ".cm-content:focus-visible": { boxShadow: "none", outline: "none" },
  ".cm-gutters": { background: "none", border: "none", color: "var(--pst-color-text-muted)" },
  ".cm-marked": { background: "#d55e0026", boxShadow: "inset 0.25em 0 #d55e00" },
});

const mark = StateEffect.define();
const marked = StateField.define({
  create: () => Decoration.none,
  update(marks, { docChanged, effects, newDoc }) {
    const line = effects.find((effect) => effect.is(mark))?.value;
    if (line >= 1 && line <= newDoc.lines) {
      return Decoration.set(Decoration.line({ class: "cm-marked" }).range(newDoc.line(line).from));
    }
    return docChanged || line !== undefined ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

// `onChange(text)` hears the reader's edits, and not `setText`. An edit takes a line's mark away.
// `selection` is where the cursor starts, as `{ anchor, head }`.
export function createEditor(
  { parent, text, label, selection, onChange = () => {}, onRun = () => {} },
) {
  let editing = false; // Tab indents only after a click or a key, so it is never a trap
  const locking = new Compartment();
  const run = () => {
    onRun();
    return true;
  };
  const indent = (view) => {
    if (view.state.readOnly || !view.state.selection.main.empty) return indentMore(view);
    view.dispatch(view.state.replaceSelection(INDENT), {
      userEvent: "input",
      scrollIntoView: true,
    });
    return true;
  };
  const view = new EditorView({
    parent,
    doc: text,
    selection,
    extensions: [
      locking.of([]),
      pythonLanguage,
      syntaxHighlighting(colours),
      look,
      marked,
      lineNumbers(),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of(INDENT),
      EditorState.tabSize.of(INDENT.length),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": label,
        tabindex: "0",
        autocorrect: "off",
        autocapitalize: "off",
        spellcheck: "false",
      }),
      EditorView.domEventObservers({
        pointerdown() {
          editing = true;
        },
        blur() {
          editing = false;
        },
        keydown(event) {
          event.stopPropagation(); // the site has shortcuts of its own
          if (!["Tab", "Shift"].includes(event.key)) editing = event.key !== "Escape";
        },
      }),
      keymap.of([
        ...["Ctrl-Enter", "Meta-Enter", "Shift-Enter"].map((key) => ({ key, run })),
        {
          key: "Tab",
          run: () => editing && indent(view),
          shift: () => editing && indentLess(view),
        },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) {
          onChange(state.doc.toString());
        }
      }),
    ],
  });
  const getText = () => view.state.doc.toString();
  return {
    getText,
    setText(insert) {
      if (insert === getText()) return;
      const annotations = [Transaction.remote.of(true), isolateHistory.of("full")]; // so Undo takes back just this
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations });
    },
    focus: () => view.focus(),
    markLine: (line) => view.dispatch({ effects: mark.of(line ?? null) }),
    lock: (locked) =>
      view.dispatch({ effects: locking.reconfigure(EditorState.readOnly.of(locked)) }),
    destroy: () => view.destroy(),
  };
}
