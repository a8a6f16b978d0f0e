// Escape, undo and redo on the desk, for when neither the text nor the card has used them.

import { redo, undo } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import { belongsToInputMethod } from "../parts/ime";
import { matchesKeys } from "../parts/keys";
import { currentOf, setCurrent } from "../state/review/field";
import { closeFind } from "./find/commands";

/** With nothing to leave, Escape is the window's, and stops a round. */
function leave(view: EditorView, target: Element): boolean {
  if (view.contentDOM.contains(target) && !currentOf(view.state)) return closeFind(view);
  view.dispatch({ effects: setCurrent.of(null) });
  view.focus();
  return true;
}

export function keyOnDesk(event: KeyboardEvent, view: EditorView): void {
  const { target } = event;
  if (event.defaultPrevented || belongsToInputMethod(event)) return;
  if (!(target instanceof Element) || target.matches("textarea, input, .menu *")) return;
  if (event.key === "Escape") {
    if (!leave(view, target)) return;
  } else if (matchesKeys(event, "Mod+Z")) {
    undo(view);
  } else if (matchesKeys(event, "Mod+Shift+Z") || matchesKeys(event, "Mod+Y")) {
    redo(view);
  } else {
    return;
  }
  event.preventDefault();
}
