// Tab and Shift+Tab in a list: an item goes under the one before it, or comes out again.

import { syntaxTree } from "@codemirror/language";
import type { ChangeSpec, EditorState, StateCommand } from "@codemirror/state";
import type { KeyBinding } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { currentOf } from "../../state/review/field";

function itemAround(node: SyntaxNode | null): SyntaxNode | null {
  while (node && node.name !== "ListItem") node = node.parent;
  return node;
}

/** The item's mark, with the columns at which that and its words begin. */
function markOf({ doc }: EditorState, item: SyntaxNode) {
  const { from, to } = item.getChild("ListMark") ?? item;
  const line = doc.lineAt(from).from;
  return { from, to, text: doc.sliceString(from, to), column: from - line, words: to + 1 - line };
}

/** The mark for an item that follows `previous`, or that opens a list. */
function markAfter(state: EditorState, previous: SyntaxNode | null, own: string): string {
  if (!previous) return own.replace(/^\d+/, "1");
  return markOf(state, previous).text.replace(/^\d+/, (number) => String(Number(number) + 1));
}

/** Where the item is to go: its mark's column, and the item that it then follows. */
function destination(state: EditorState, item: SyntaxNode, deeper: boolean) {
  if (!deeper) {
    const parent = itemAround(item.parent);
    return parent && { column: markOf(state, parent).column, previous: parent };
  }
  let above = item.prevSibling;
  while (above && above.name !== "ListItem") above = above.prevSibling;
  if (!above) return null;
  const previous = above.lastChild?.getChildren("ListItem").at(-1) ?? null;
  const column = previous ? markOf(state, previous).column : markOf(state, above).words;
  return { column, previous };
}

function shift(deeper: boolean): StateCommand {
  return ({ state, dispatch }) => {
    const { doc, selection } = state;
    const line = doc.lineAt(selection.main.from);
    const endOfWords = line.from + line.text.trimEnd().length;
    const item = itemAround(syntaxTree(state).resolveInner(endOfWords, -1));
    // With a card open, Tab leads to it.
    if (!item || currentOf(state)) return false;
    const place = destination(state, item, deeper);
    if (!place) return true;

    const mark = markOf(state, item);
    const by = place.column - mark.column;
    const insert = markAfter(state, place.previous, mark.text);
    const changes: ChangeSpec[] = [{ from: mark.from, to: mark.to, insert }];
    const last = doc.lineAt(Math.max(item.to, selection.main.to - 1)).number;
    for (let number = doc.lineAt(item.from).number; number <= last; number++) {
      const { from, text } = doc.line(number);
      const [, quotes = "", spaces = ""] = /^((?: {0,3}> ?)*)([ \t]*)/.exec(text) ?? [];
      if (quotes.length + spaces.length === text.length) continue;
      const at = from + quotes.length;
      if (by > 0) changes.push({ from: at, insert: " ".repeat(by) });
      else changes.push({ from: at, to: at + Math.min(-by, spaces.length) });
    }
    const set = state.changes(changes);
    const moved = selection.map(set, 1);
    dispatch(state.update({ changes: set, selection: moved, userEvent: "input.indent" }));
    return true;
  };
}

export const listKeys: KeyBinding = { key: "Tab", run: shift(true), shift: shift(false) };
