// Sets each line in its own script, and shortens the blank line between two paragraphs.

import type { Extension } from "@codemirror/state";
import { Decoration, type EditorView, type ViewUpdate } from "@codemirror/view";
import { leaningOf, type Script, scriptOf } from "../../parts/script";
import { type Decorations, decorate, visibleLines } from "./decorate";

const separator = Decoration.line({ class: "separator" });
const english = Decoration.line({ attributes: { lang: "en" } });
const simplified = chinese("zh-Hans");
const traditional = chinese("zh-Hant");

function chinese(lang: Script): Record<"even" | "ragged", Decoration> {
  return {
    even: Decoration.line({ attributes: { lang } }),
    // WebKitGTK justifies by widening spaces alone, which tears holes around a Latin word.
    ragged: Decoration.line({ attributes: { lang }, class: "ragged" }),
  };
}

/** A line in characters that both Chinese scripts share leans as the lines `around` it do. */
function settingFor(text: string, around: number): Decoration | null {
  const script = scriptOf(text);
  if (script === null || script === "en") return script && english;
  const { even, ragged } = (leaningOf(text) || around) > 0 ? traditional : simplified;
  return /[\w`] | [\w`]/.test(text) ? ragged : even;
}

function draw(view: EditorView): Decorations {
  const { doc } = view.state;
  const decorations: Decorations = [];
  const visible = [...visibleLines(view)];
  const around = visible.reduce((sum, line) => sum + leaningOf(line.text), 0);
  for (const line of visible) {
    const setting = settingFor(line.text, around);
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
    const setting =
      alike && toBefore <= before.to && toAfter <= after.to && settingFor(after.text, 0);
    alike =
      Boolean(setting) &&
      setting === settingFor(before.text, 0) &&
      leaningOf(after.text) === leaningOf(before.text);
  });
  return alike;
}

export const lines: Extension = decorate(draw, { onlyMoves });
