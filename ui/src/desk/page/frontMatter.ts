// Folds front matter to one quiet line, until the caret, a suggestion or a note is in it.

import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { t } from "../../i18n";
import { reviewField, reviewOf } from "../../state/review/field";
import { element, icon, Widget } from "../text/elements";
import { FRONT_MATTER_END } from "../text/syntax";

const TITLE = /^title *[:=]\s*(?:[>|][+-]?\s+)?["']?(.*?)["']?$/m;

/** Zero where there is none, or it has no closing line yet. */
function endOf(state: EditorState): number {
  const first = syntaxTree(state).topNode.firstChild;
  if (first?.name !== "FrontMatter") return 0;
  return FRONT_MATTER_END.test(state.doc.lineAt(first.to).text) ? first.to : 0;
}

/** Where the caret starts, since a key pressed before the front matter would undo it. */
export function startOfText(state: EditorState): number {
  const end = endOf(state);
  return end && Math.min(end + 1, state.doc.length);
}

function folded({ label, title }: { label: string; title: string }, view: EditorView): HTMLElement {
  const name = element("span", "one-line", title);
  const line = element("span", "front-matter", icon("right"), label, name);
  line.addEventListener("mousedown", (event) => {
    event.preventDefault();
    view.dispatch({ selection: { anchor: view.state.doc.line(2).to }, userEvent: "select" });
    view.focus();
  });
  return line;
}

function fold(state: EditorState): DecorationSet {
  const end = endOf(state);
  const { pending, notes } = reviewOf(state);
  const open =
    !end ||
    state.selection.main.head <= end ||
    pending.touching(0, end).length > 0 ||
    notes.some(({ from, body }) => from < end && body.type === "comment");
  if (open) return Decoration.none;
  const [, title = ""] = TITLE.exec(state.sliceDoc(0, end)) ?? [];
  const widget = new Widget(folded, { label: t("desk.frontMatter"), title }, { ownEvents: true });
  return Decoration.set(Decoration.replace({ widget }).range(0, end));
}

export const frontMatter: Extension = EditorView.decorations.compute(
  ["doc", "selection", reviewField],
  fold,
);
