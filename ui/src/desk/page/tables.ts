// Sets a table's rows in columns. Each row stays a line of the source, and is edited as one.

import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, type Line, Prec } from "@codemirror/state";
import { Decoration, type EditorView, keymap } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import type { Target } from "../review/commands";
import { hunksIn } from "../review/overlay";
import { type Span, touching } from "../review/spans";
import { reviewOf } from "../review/state";
import { attends, restyled } from "./attention";
import { type Decorations, decorate, visibleLines } from "./decorate";
import { ems } from "./script";

/** With the pipe before it, and for the last cell the pipe after it too. */
interface Cell extends Span {
  /** What is written in it, without the spaces around that. */
  readonly words: Span;
}

/** The rows that decide how wide the columns are. */
const MEASURED = 60;

const hidden = Decoration.replace({});
const opening = Decoration.mark({ class: "pipe opening" });
const closing = Decoration.mark({ class: "pipe" });

function cellsOf(line: Line): Cell[] {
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

/** For each column, its width and its alignment. */
function columnsOf(state: EditorState, table: Span): string[] {
  const first = state.doc.lineAt(table.from).number;
  const count = Math.min(state.doc.lineAt(table.to).number - first + 1, MEASURED);
  const [head = [], rules = [], ...body] = Array.from({ length: count }, (_, row) =>
    cellsOf(state.doc.line(first + row)).map(({ words }) => state.sliceDoc(words.from, words.to)),
  );
  const weights = rules.map((_, column) => {
    const texts = [head, ...body].map((row) => row[column]?.replace(/\]\([^)]*\)/g, "") ?? "");
    const widest = Math.max(2, ...texts.map(ems));
    // A long cell wraps, and leaves the short ones room not to.
    return Math.min(widest, 3 * Math.sqrt(widest)) + 2;
  });
  const total = weights.reduce((sum, weight) => sum + weight);
  return rules.map((rule, column) => {
    const align = rule.endsWith(":") ? (rule.startsWith(":") ? "center" : "end") : "start";
    return `width: ${Math.floor(((weights[column] ?? 0) / total) * 999) / 10}%; text-align: ${align}`;
  });
}

/** Hides the spaces that line the source up, and leaves those that the caret has just passed. */
function padding(view: EditorView, { from, to }: Span): Decorations {
  const { head } = view.state.selection.main;
  const start = from <= head && head <= to ? head : from;
  const changed = hunksIn(reviewOf(view.state), from, to).length > 0;
  return start < to && !changed ? [hidden.range(start, to)] : [];
}

function cell(view: EditorView, { from, to, words }: Cell, style: string): Decorations {
  const { state } = view;
  const opens = state.sliceDoc(from, from + 1) === "|";
  const pipe = state.sliceDoc(words.to, to).indexOf("|");
  const end = pipe < 0 ? to : words.to + pipe;
  const attributes = { class: "cell", style };
  return [
    Decoration.mark({ attributes, inclusiveEnd: true }).range(from, to),
    ...(opens ? [opening.range(from, from + 1)] : []),
    ...(opens && from + 1 < words.from ? leading(view, from + 1, words.from) : []),
    ...padding(view, { from: words.to, to: end }),
    ...(pipe < 0 ? [] : [closing.range(end, end + 1)]),
  ];
}

function leading(view: EditorView, from: number, to: number): Decorations {
  return view.state.selection.main.head === to
    ? [hidden.range(from, to)]
    : padding(view, { from, to });
}

function rows(view: EditorView, table: Span, lines: readonly Line[]): Decorations {
  const { state } = view;
  const columns = columnsOf(state, table);
  const first = state.doc.lineAt(table.from).number;
  return touching(lines, table.from, table.to).flatMap((line) => {
    const kind = ["table-head", "table-rule"][line.number - first] ?? "";
    const changed = hunksIn(reviewOf(state), line.from, line.to).length > 0;
    const classes = `table-row ${kind}${changed || attends(view, line) ? " with-marks" : ""}`;
    return [
      Decoration.line({ class: classes }).range(line.from),
      ...cellsOf(line).flatMap((one, column) => cell(view, one, columns[column] ?? "")),
    ];
  });
}

function draw(view: EditorView): Decorations {
  const tables: Span[] = [];
  syntaxTree(view.state).iterate({
    ...view.viewport,
    enter({ name, from, to }) {
      if (name === "Table") tables.push({ from, to });
      return name !== "Table" && name !== "Paragraph";
    },
  });
  const lines = tables.length ? [...visibleLines(view)] : [];
  return tables.flatMap((table) => rows(view, table, lines));
}

/** Selects the words of the next or the last cell. Past the table's end, Tab leaves the page. */
function toCell(direction: 1 | -1): (target: Target) => boolean {
  return ({ state, dispatch }) => {
    const { head } = state.selection.main;
    const line = state.doc.lineAt(head);
    let table: SyntaxNode | null = syntaxTree(state).resolveInner(line.to, -1);
    while (table && table.name !== "Table") table = table.parent;
    if (!table) return false;
    const [first, last] = [state.doc.lineAt(table.from).number, state.doc.lineAt(table.to).number];
    const cells = [-2, -1, 0, 1, 2]
      .map((offset) => line.number + offset)
      .filter((row) => first <= row && row <= last && row !== first + 1)
      .flatMap((row) => cellsOf(state.doc.line(row)));
    const next = cells[cells.findIndex(({ to }) => head <= to) + direction]?.words;
    if (!next) return false;
    const selection = { anchor: next.from, head: next.to };
    dispatch(state.update({ selection, scrollIntoView: true, userEvent: "select" }));
    return true;
  };
}

export const tables: Extension = [
  // Outermost, so that a suggestion which crosses a pipe is cut in two, and not the cell.
  decorate(draw, restyled, "outer"),
  Prec.high(keymap.of([{ key: "Tab", run: toCell(1), shift: toCell(-1) }])),
];
