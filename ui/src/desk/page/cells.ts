// The cells of a table's row, and how the caret goes among them.

import {
  EditorSelection,
  EditorState,
  type Extension,
  type Line,
  Prec,
  type StateCommand,
} from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { Span } from "../../parts/spans";
import { nodesAt } from "../text/syntax";
import { enter } from "./continuing";

/** With the pipe before it, and for the last cell the pipe after it too. */
export interface Cell extends Span {
  /** What is written in it, without the spaces around that. */
  readonly words: Span;
}

export function cellsOf(line: Line): Cell[] {
  const start = line.text.search(/[^\s>]|$/);
  const row = line.text.slice(start).trimEnd();
  const parts = [...row.matchAll(/(?:\||^(?!\|))(?:\\.?|[^|\\])*/g)];
  if (parts.at(-1)?.[0] === "|") parts.pop();
  return parts.map(({ 0: text, index }, column) => {
    const from = line.from + start + index;
    const lead = /^\|?\s*/.exec(text)?.[0].length ?? 0;
    // An empty cell is typed into after its first space.
    const words =
      lead < text.length
        ? { from: from + lead, to: from + text.trimEnd().length }
        : { from: from + Math.min(lead, 2), to: from + Math.min(lead, 2) };
    return { from, to: column === parts.length - 1 ? line.to : from + text.length, words };
  });
}

/** The numbers of the first and the last line of the table that `line` is a row of. */
function tableAround(state: EditorState, line: Line): { first: number; last: number } | null {
  const node = nodesAt(state, line.to, -1).find(({ name }) => name === "Table");
  if (!node) return null;
  return { first: state.doc.lineAt(node.from).number, last: state.doc.lineAt(node.to).number };
}

/** Selects the words of the next or the previous cell. Past the table's end, Tab leaves the page. */
function toCell(direction: 1 | -1): StateCommand {
  return ({ state, dispatch }) => {
    const { head } = state.selection.main;
    const line = state.doc.lineAt(head);
    const table = tableAround(state, line);
    if (!table) return false;
    const cells = [-2, -1, 0, 1, 2]
      .map((offset) => line.number + offset)
      .filter((row) => table.first <= row && row <= table.last && row !== table.first + 1)
      .flatMap((row) => cellsOf(state.doc.line(row)));
    const next = cells[cells.findIndex(({ to }) => head <= to) + direction]?.words;
    if (!next) return false;
    const selection = { anchor: next.from, head: next.to };
    dispatch(state.update({ selection, scrollIntoView: true, userEvent: "select" }));
    return true;
  };
}

/** Enter adds a row, where it would have broken one. On an empty last row it ends the table. */
const addRow: StateCommand = (target) => {
  const { state } = target;
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const table = tableAround(state, line);
  if (!table || !empty || head === line.from || !line.text.startsWith("|")) return false;
  const columns = cellsOf(state.doc.line(table.first)).length;
  const { to } = state.doc.line(Math.max(line.number, table.first + 1));
  const ends = line.number === table.last && !/[^\s|]/.test(line.text);
  if (ends) return enter(target, { from: line.from, to, insert: "\n" }, line.from + 1);
  return enter(target, { from: to, insert: `\n|${"  |".repeat(columns)}` }, to + "\n| ".length);
};

/** A click, or a step from another line, lands among a cell's words and not beyond its pipe. */
const intoWords = EditorState.transactionFilter.of((transaction) => {
  const { startState, selection, docChanged } = transaction;
  if (docChanged || !selection?.main.empty || !transaction.isUserEvent("select"))
    return transaction;
  const { head, goalColumn } = selection.main;
  const line = startState.doc.lineAt(head);
  const sameLine = startState.doc.lineAt(startState.selection.main.head).from === line.from;
  const stepped =
    sameLine && goalColumn === undefined && !transaction.isUserEvent("select.pointer");
  const cell =
    !stepped && tableAround(startState, line) && cellsOf(line).find(({ to }) => head <= to);
  if (!cell) return transaction;
  const inside = Math.max(cell.words.from, Math.min(head, cell.words.to));
  if (inside === head) return transaction;
  const side = inside === cell.words.to ? -1 : 1;
  const caret = EditorSelection.cursor(inside, side, undefined, goalColumn);
  return [transaction, { selection: EditorSelection.create([caret]) }];
});

const keys = keymap.of([
  { key: "Tab", run: toCell(1), shift: toCell(-1) },
  { key: "Enter", run: addRow },
]);

export const cellKeys: Extension = [intoWords, Prec.high(keys)];
