// Sets each line in its own script, and shortens the blank line between two paragraphs.

import type { Extension } from "@codemirror/state";
import { Decoration, type EditorView, type ViewUpdate } from "@codemirror/view";
import { scriptOf } from "../../parts/script";
import { type Decorations, decorate, visibleLines } from "./decorate";

const separator = Decoration.line({ class: "separator" });
const english = Decoration.line({ attributes: { lang: "en" } });
const chinese = Decoration.line({ attributes: { lang: "zh-Hans" } });
/** WebKitGTK justifies by widening spaces alone, which tears holes around a Latin word. */
const raggedChinese = Decoration.line({ attributes: { lang: "zh-Hans" }, class: "ragged" });

function settingFor(text: string): Decoration | null {
  const script = scriptOf(text);
  if (script !== "zh-Hans") return script && english;
  return /[\w`] | [\w`]/.test(text) ? raggedChinese : chinese;
}

function draw(view: EditorView): Decorations {
  const { doc } = view.state;
  const decorations: Decorations = [];
  for (const line of visibleLines(view)) {
    const setting = settingFor(line.text);
    if (setting) decorations.push(setting.range(line.from));
    const between = line.number > 1 && line.number < doc.lines;
    if (between && !line.length && doc.line(line.number - 1).length) {
      decorations.push(separator.range(line.from));
    }
  }
  return decorations;
}

/** Most keys fall within a line of words, and leave it set as it was. */
function onlyMoves({ changes, startState, state }: ViewUpdate): boolean {
  let alike = true;
  changes.iterChangedRanges((fromBefore, toBefore, fromAfter, toAfter) => {
    const [before, after] = [startState.doc.lineAt(fromBefore), state.doc.lineAt(fromAfter)];
    const setting = alike && toBefore <= before.to && toAfter <= after.to && settingFor(after.text);
    alike = Boolean(setting) && setting === settingFor(before.text);
  });
  return alike;
}

export const lines: Extension = decorate(draw, { onlyMoves });
