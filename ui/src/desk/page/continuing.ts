// What Enter puts on a new line, and how that gives way when the writer types it anyway.

import {
  type ChangeSpec,
  EditorState,
  type Extension,
  type StateCommand,
  StateField,
  Transaction,
} from "@codemirror/state";
import type { Span } from "../../parts/spans";
import type { CommandTarget } from "../../state/review/focus";

const INDENT = /^\u3000+/;
/** What a writer types to open a line. */
const OPENING = /^(?:[ \t]*(?:[-+*]|\d+[.)]|>|#{1,6}) |\u3000)$/;
const EMPTY_CELLS = /^[ |]*$/;

/** Makes Enter's change, and puts the caret at `anchor`. */
export function enter(
  { state, dispatch }: CommandTarget,
  changes: ChangeSpec,
  anchor: number,
): true {
  const selection = { anchor };
  dispatch(state.update({ changes, selection, scrollIntoView: true, userEvent: "input" }));
  return true;
}

/** A paragraph that opens with ideographic spaces hands them on. A blank line does not keep them. */
export const keepIndent: StateCommand = (target) => {
  const { state } = target;
  const { from, to } = state.selection.main;
  const line = state.doc.lineAt(from);
  const indent = INDENT.exec(line.text)?.[0];
  if (!indent || from < line.from + indent.length) return false;
  const start = line.text === indent ? line.from : from;
  const rest = INDENT.exec(state.sliceDoc(to, to + indent.length))?.[0].length ?? 0;
  const insert = `\n${indent}`;
  return enter(target, { from: start, to: to + rest, insert }, start + insert.length);
};

/** The marks that Enter has just put before the caret, for as long as typing goes on after them. */
const offered = StateField.define<Span | null>({
  create: () => null,
  update(before, transaction) {
    const { changes, newDoc, newSelection, docChanged, selection } = transaction;
    if (transaction.annotation(Transaction.userEvent) === "input") {
      const { head } = newSelection.main;
      const { from } = newDoc.lineAt(head);
      return from < head ? { from, to: head } : null;
    }
    if (!before || (!docChanged && !selection)) return before;
    const marks = { from: changes.mapPos(before.from, -1), to: changes.mapPos(before.to, -1) };
    const isWhole = marks.to - marks.from === before.to - before.from;
    const { head } = newSelection.main;
    return isWhole && marks.to < head && newDoc.lineAt(head).from === marks.from ? marks : null;
  },
});

/** The writer's own marks take the place of those that were offered, so that none is doubled. */
const giveWay = EditorState.transactionFilter.of((transaction) => {
  const marks = transaction.startState.field(offered);
  if (!marks || transaction.annotation(Transaction.userEvent) !== "input.type") return transaction;
  const { newDoc, newSelection } = transaction;
  const { head } = newSelection.main;
  const line = newDoc.lineAt(head);
  if (line.from !== marks.from || head <= marks.to) return transaction;
  const given = newDoc.sliceString(marks.from, marks.to);
  const typed = newDoc.sliceString(marks.to, head);
  if (given.startsWith("|")) {
    if (!typed.endsWith("|") || !EMPTY_CELLS.test(newDoc.sliceString(head, line.to)))
      return transaction;
    const changes = [typed === "|" ? marks : [], { from: head, to: line.to }];
    return [transaction, { changes, sequential: true }];
  }
  // A list or a heading can be begun inside a quotation.
  const isInside = given.trimEnd().endsWith(">") && !typed.startsWith(">");
  if (!OPENING.test(typed) || isInside) return transaction;
  const quotes = typed.startsWith(">") ? 0 : (/^(?:> ?)*/.exec(given)?.[0].length ?? 0);
  // A nested item stays as deep as it was, unless the writer typed an indent of their own.
  const depth = /^\s/.test(typed) ? 0 : given.slice(quotes).search(/[^ \t]|$/);
  const changes = { from: marks.from + quotes + depth, to: marks.to };
  return [transaction, { changes, sequential: true }];
});

export const continuing: Extension = [offered, giveWay];
