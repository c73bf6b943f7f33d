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
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import styles from "./editor.css" with { type: "text" };

const INDENT = "    ";
document.head.appendChild(document.createElement("style")).append(styles);

// The line that an error names is marked, until the next edit.
/** @type {import("@codemirror/state").StateEffectType<number | null>} */
const mark = StateEffect.define();
const markedLine = StateField.define({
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

/** Tab indents the selected lines, or else types an indent. @param {EditorView} view */
function indent(view) {
  if (view.state.readOnly || !view.state.selection.main.empty) return indentMore(view);
  view.dispatch(view.state.replaceSelection(INDENT), { userEvent: "input", scrollIntoView: true });
  return true;
}

/**
 * @param {object} options
 * @param {HTMLElement} options.parent
 * @param {string} options.text
 * @param {string} options.label What a screen reader calls it.
 * @param {{anchor: number, head: number}} [options.selection] Where the cursor starts.
 * @param {(text: string) => void} options.onChange Hears the reader's edits, and not `setText`.
 * @param {() => void} options.onRun
 */
export function createEditor({ parent, text, label, selection, onChange, onRun }) {
  let editing = false; // Tab indents only after a click or a key, so it is never a trap
  const locking = new Compartment();
  const run = () => {
    onRun();
    return true;
  };
  // CodeMirror itself turns off a phone's spelling and capitals.
  const extensions = [
    locking.of([]),
    pythonLanguage,
    syntaxHighlighting(classHighlighter),
    markedLine,
    lineNumbers(),
    history(),
    bracketMatching(),
    indentOnInput(),
    indentUnit.of(INDENT),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.domEventObservers({
      pointerdown: () => editing = true,
      blur: () => editing = false,
      keydown(event) {
        event.stopPropagation(); // the site has shortcuts of its own
        if (!["Tab", "Shift"].includes(event.key)) editing = event.key !== "Escape";
      },
    }),
    keymap.of([
      ...["Ctrl-Enter", "Meta-Enter", "Shift-Enter"].map((key) => ({ key, run })),
      { key: "Tab", run: () => editing && indent(view), shift: () => editing && indentLess(view) },
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.updateListener.of(({ transactions }) => {
      const typed = transactions.filter((each) => !each.annotation(Transaction.remote));
      if (typed.some((each) => each.docChanged)) onChange(getText());
    }),
  ];
  const view = new EditorView({ parent, doc: text, selection, extensions });
  const getText = () => view.state.doc.toString();
  return {
    getText,
    /** Replace the text, as a step that Undo takes back by itself. @param {string} insert */
    setText(insert) {
      if (insert === getText()) return;
      const annotations = [Transaction.remote.of(true), isolateHistory.of("full")];
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations });
    },
    focus: () => view.focus(),
    /** @param {number | null} [line] */
    markLine: (line) => view.dispatch({ effects: mark.of(line ?? null) }),
    /** @param {boolean} on */
    lock: (on) => view.dispatch({ effects: locking.reconfigure(EditorState.readOnly.of(on)) }),
    destroy: () => view.destroy(),
  };
}
