// Sets each line in its own script, and shortens the blank line between two paragraphs.

import type { Extension } from "@codemirror/state";
import { Decoration, type EditorView } from "@codemirror/view";
import { type Decorations, decorate, visibleLines } from "./decorate";
import { scriptOf } from "./script";

const separator = Decoration.line({ class: "separator" });
/** WebKitGTK justifies by widening spaces alone, which tears holes around a Latin word. */
const ragged = Decoration.line({ class: "ragged" });
const IN_SCRIPT = {
  en: Decoration.line({ attributes: { lang: "en" } }),
  "zh-Hans": Decoration.line({ attributes: { lang: "zh-Hans" } }),
};

function draw(view: EditorView): Decorations {
  const { doc } = view.state;
  const decorations: Decorations = [];
  for (const line of visibleLines(view)) {
    const lang = scriptOf(line.text);
    if (lang) decorations.push(IN_SCRIPT[lang].range(line.from));
    if (lang === "zh-Hans" && /[\w`] | [\w`]/.test(line.text))
      decorations.push(ragged.range(line.from));
    const between = line.number > 1 && line.number < doc.lines;
    if (between && !line.length && doc.line(line.number - 1).length) {
      decorations.push(separator.range(line.from));
    }
  }
  return decorations;
}

export const lines: Extension = decorate(draw);
