// Formatting: each command puts Markdown's marks around words or before lines, or takes them off.

import { syntaxTree } from "@codemirror/language";
import type { ChangeSpec, EditorState, Line, StateCommand } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import type { Span } from "../../parts/spans";
import type { CommandTarget } from "../../state/review/focus";
import { nodesAt } from "../text/syntax";

const QUOTES = /^(?:\s{0,3}> ?)*/;
const HEADING = /^#{1,6}(?: +|$)/;
const BULLET = /^[-+*] +/;
const NUMBER = /^\d+[.)] +/;
const LINE_MARKS = /^(?:\s{0,3}> ?)*\s*(?:#{1,6} +|[-+*] +|\d+[.)] +)?/;

/** Without a `caret` to go to, the selection follows the change. */
function change({ state, dispatch }: CommandTarget, spec: ChangeSpec, caret?: number): true {
  const changes = state.changes(spec);
  const selection = caret === undefined ? state.selection.map(changes, 1) : { anchor: caret };
  dispatch(state.update({ changes, selection, scrollIntoView: true, userEvent: "input.format" }));
  return true;
}

function wrap({ from, to }: Span, before: string, after: string): ChangeSpec {
  return [
    { from, insert: before },
    { from: to, insert: after },
  ];
}

function enclosing(state: EditorState, name: string, { from, to }: Span): SyntaxNode | null {
  const around = [...nodesAt(state, from, 1), ...nodesAt(state, from, -1)];
  return around.find((node) => node.name === name && to <= node.to) ?? null;
}

/** A selection that ends at the start of a line does not take that line in. */
function selectedLines({ doc, selection }: EditorState): Line[] {
  const { from, to } = selection.main;
  const [first, last] = [doc.lineAt(from).number, doc.lineAt(Math.max(from, to - 1)).number];
  return Array.from({ length: last - first + 1 }, (_, index) => doc.line(first + index));
}

/** The selected words of each line: a mark holds only against a word, and within a block. */
function selectedWords(state: EditorState): Span[] {
  const { main } = state.selection;
  if (main.empty) {
    const word = state.wordAt(main.head);
    // Chinese has no spaces to tell where the word at the caret ends.
    const inside = word && word.from < main.head && main.head < word.to;
    return inside && !/\p{Script=Han}/u.test(state.sliceDoc(word.from, word.to)) ? [word] : [];
  }
  return selectedLines(state).flatMap((line) => {
    const start = Math.max(main.from, line.from + (LINE_MARKS.exec(line.text)?.[0].length ?? 0));
    const text = state.sliceDoc(start, Math.max(start, Math.min(main.to, line.to)));
    const from = start + text.length - text.trimStart().length;
    return text.trim() ? [{ from, to: start + text.trimEnd().length }] : [];
  });
}

function marksOf({ firstChild, lastChild }: SyntaxNode): Span[] {
  const marks = [firstChild, lastChild].filter((mark) => mark !== null);
  return marks.map(({ from, to }) => ({ from, to }));
}

/** The marks of the same style inside some words, which would close the new ones early. */
function marksWithin(state: EditorState, name: string, { from, to }: Span): Span[] {
  const marks: Span[] = [];
  syntaxTree(state).iterate({
    from,
    to,
    enter({ node }) {
      if (node.name === name && from <= node.from && node.to <= to) marks.push(...marksOf(node));
    },
  });
  return marks;
}

/**
 * The spaces just typed before a style's closing marks, and where those end. Marks do not close
 * after a space, so the parser sees no style there.
 */
function spacesBeforeClosing(state: EditorState, mark: string): (Span & { end: number }) | null {
  const { head } = state.selection.main;
  const line = state.doc.lineAt(head);
  const before = line.text.slice(0, head - line.from);
  const words = before.trimEnd();
  const closing = /^[*~`]*/.exec(line.text.slice(head - line.from))?.[0] ?? "";
  const opening = [...closing].reverse().join("");
  const isOpen = words.replace(LINE_MARKS, "").split(opening).length % 2 === 0;
  if (words === before || !closing.includes(mark) || !isOpen || words.endsWith(opening))
    return null;
  return { from: line.from + words.length, to: head, end: head + closing.length };
}

function atCaret(target: CommandTarget, name: string, mark: string): boolean {
  const { state } = target;
  const { head } = state.selection.main;
  const pair = { from: head - mark.length, to: head + mark.length };
  const node = enclosing(state, name, { from: head, to: head });
  const spaces = spacesBeforeClosing(state, mark);
  if (spaces) {
    const { from, to, end } = spaces;
    const moved = { from: end, insert: state.sliceDoc(from, to) };
    return change(target, [{ from, to }, moved], end);
  }
  // Pressed again at the end of the words, it ends the style, as in a word processor.
  if (node && node.to === pair.to) return change(target, [], node.to);
  if (node) return change(target, marksOf(node));
  if (pair.from >= 0 && state.sliceDoc(pair.from, pair.to) === mark + mark) {
    return change(target, pair);
  }
  return change(target, { from: head, insert: mark + mark }, pair.to);
}

function inline(name: string, mark: string): StateCommand {
  return (target) => {
    const { state } = target;
    const words = selectedWords(state);
    if (!words.length) return atCaret(target, name, mark);
    const styled = words.map((span) => enclosing(state, name, span));
    if (styled.every((node) => node !== null)) return change(target, styled.flatMap(marksOf));
    const changes = words
      .filter((_, index) => !styled[index])
      .flatMap((span) => [
        { from: span.from, insert: mark },
        ...marksWithin(state, name, span),
        { from: span.to, insert: mark },
      ]);
    return change(target, changes);
  };
}

export const toggleBold = inline("StrongEmphasis", "**");
export const toggleItalic = inline("Emphasis", "*");
export const toggleStrike = inline("Strikethrough", "~~");
export const toggleCode = inline("InlineCode", "`");

/** Leaves the caret where the missing half goes: the address, or else the words. */
export const toggleLink: StateCommand = (target) => {
  const { state } = target;
  const { main } = state.selection;
  const link = enclosing(state, "Link", main);
  const [open, close, address] = link?.getChildren("LinkMark") ?? [];
  if (link && open && close && address) {
    return change(target, [
      { from: open.from, to: open.to },
      { from: close.from, to: link.to },
    ]);
  }
  const { from, to } = selectedWords(state)[0] ?? { from: main.head, to: main.head };
  if (from === to || /^https?:\/\/\S+$/.test(state.sliceDoc(from, to))) {
    return change(target, wrap({ from, to }, "[](", ")"), from + 1);
  }
  return change(target, wrap({ from, to }, "[", "]()"), to + 3);
};

/** Gives each line this mark in place of its heading or list mark, or takes it off them all. */
function lineMark(own: RegExp, markFor: (index: number) => string): StateCommand {
  return (target) => {
    const selected = selectedLines(target.state);
    const lines =
      selected.length > 1 ? selected.filter(({ text }) => /[^\s>]/.test(text)) : selected;
    const marks = lines.map(({ from, text }) => {
      const quotes = QUOTES.exec(text)?.[0].length ?? 0;
      const start = quotes + text.slice(quotes).search(/[^ \t]|$/);
      const rest = text.slice(start);
      const old = (HEADING.exec(rest) ?? BULLET.exec(rest) ?? NUMBER.exec(rest))?.[0] ?? "";
      return { from: from + start, to: from + start + old.length, has: own.test(rest) };
    });
    const off = marks.every(({ has }) => has);
    const changes = marks.map((old, index) => ({ ...old, insert: off ? "" : markFor(index) }));
    return change(target, changes);
  };
}

export function toggleHeading(level: number): StateCommand {
  const mark = `${"#".repeat(level)} `;
  return lineMark(new RegExp(`^${mark}`), () => mark);
}

export const toggleBullets = lineMark(BULLET, () => "- ");
export const toggleNumbers = lineMark(NUMBER, (index) => `${index + 1}. `);

export const toggleQuote: StateCommand = (target) => {
  const lines = selectedLines(target.state);
  const quoted = lines.map(({ text }) => /^\s{0,3}> ?/.exec(text)?.[0].length ?? 0);
  const off = quoted.every(Boolean);
  const changes = lines.flatMap(({ from, length }, index): ChangeSpec[] => {
    const mark = quoted[index] ?? 0;
    if (off) return [{ from, to: from + mark }];
    return mark ? [] : [{ from, insert: length || lines.length === 1 ? "> " : ">" }];
  });
  return change(target, changes);
};

/** Enter on an empty item ends the list or the quotation, with the blank line that Markdown needs. */
export const endBlock: StateCommand = (target) => {
  const { doc, selection } = target.state;
  const { from, to, text, number } = doc.lineAt(selection.main.head);
  const empty = selection.main.from === to && /^(?:[-+*](?: \[ \])?|\d+[.)]|>) +$/.test(text);
  if (!empty || enclosing(target.state, "FencedCode", selection.main)) return false;
  const insert = number > 1 && doc.line(number - 1).length ? "\n" : "";
  return change(target, { from, to, insert }, from + insert.length);
};
