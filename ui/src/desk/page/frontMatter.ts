// Folds front matter to one quiet line, until the caret, a suggestion or a note is in it.

import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { language, t } from "../../i18n";
import { reviewField, reviewOf } from "../../state/review/field";
import { element, icon } from "../text/elements";
import { FRONT_MATTER_END } from "../text/syntax";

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

class Folded extends WidgetType {
  private readonly language = language.peek();

  constructor(private readonly title: string) {
    super();
  }

  override eq(other: Folded): boolean {
    return other.title === this.title && other.language === this.language;
  }

  toDOM(view: EditorView): HTMLElement {
    const title = element("span", "one-line", this.title);
    const folded = element("span", "front-matter", icon("right"), t("desk.frontMatter"), title);
    folded.addEventListener("mousedown", (event) => {
      event.preventDefault();
      view.dispatch({ selection: { anchor: view.state.doc.line(2).to }, userEvent: "select" });
      view.focus();
    });
    return folded;
  }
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
  const title = /^title *[:=]\s*(?:[>|][+-]?\s+)?["']?(.*?)["']?$/m.exec(
    state.sliceDoc(0, end),
  )?.[1];
  return Decoration.set(Decoration.replace({ widget: new Folded(title ?? "") }).range(0, end));
}

export const frontMatter: Extension = EditorView.decorations.compute(
  ["doc", "selection", reviewField],
  fold,
);
