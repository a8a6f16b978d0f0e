// Sets a table's rows in columns. Each row stays a line of the source, and is edited as one.

import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension, Line } from "@codemirror/state";
import { Decoration, type EditorView } from "@codemirror/view";
import { type Span, touching } from "../../parts/spans";
import { ems } from "../../state/drafts/typesetting";
import { reviewOf } from "../../state/review/field";
import { hunksIn } from "../../state/review/overlay";
import { type Decorations, decorate, visibleLines } from "../text/decorate";
import { type Cell, cellKeys, cellsOf } from "./cells";
import { needsRestyle, revealsMarks } from "./reveal";

/** The rows that decide how wide the columns are. */
const MEASURED = 60;

const hidden = Decoration.replace({});
const opening = Decoration.mark({ class: "pipe opening" });
const closing = Decoration.mark({ class: "pipe" });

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
  const { head } = view.state.selection.main;
  return head === to ? [hidden.range(from, to)] : padding(view, { from, to });
}

function rows(view: EditorView, table: Span, lines: readonly Line[]): Decorations {
  const { state } = view;
  const columns = columnsOf(state, table);
  const first = state.doc.lineAt(table.from).number;
  return touching(lines, table.from, table.to).flatMap((line) => {
    const kind = ["table-head", "table-rule"][line.number - first] ?? "";
    const changed = hunksIn(reviewOf(state), line.from, line.to).length > 0;
    const classes = `table-row ${kind}${changed || revealsMarks(view, line) ? " with-marks" : ""}`;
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

export const tables: Extension = [
  // Outermost, so that a suggestion which crosses a pipe is cut in two, and not the cell.
  decorate(draw, { outdated: needsRestyle, layer: "outer" }),
  cellKeys,
];
