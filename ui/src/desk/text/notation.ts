// What writers add to Markdown: footnotes, private comments, and the math, citations and grid
// tables left as typed.

import type { BlockContext, InlineParser, Line, MarkdownConfig } from "@lezer/markdown";

/** How far an opening mark looks for its closing one, so that many of them cost no more than few. */
const REACH = 1000;

/** A node with nothing parsed inside it. `pattern` is tried wherever `first` stands. */
export function verbatim(name: string, first: string, pattern: RegExp): InlineParser {
  const code = first.charCodeAt(0);
  return {
    name: `${name} ${first}`,
    before: "Escape",
    parse(context, next, from) {
      const found = next === code && pattern.exec(context.slice(from, from + REACH));
      return found ? context.addElement(context.elt(name, from, from + found[0].length)) : -1;
    },
  };
}

/** A block ends before the first line that is `outside`, or with the first that is `last`. */
type End = { outside?: RegExp; last?: RegExp };

export function takeLines(name: string, context: BlockContext, line: Line, end: End): true {
  const from = context.lineStart + line.pos;
  let closed = false;
  while (context.nextLine() && !closed && !end.outside?.test(line.text)) {
    closed = end.last?.test(line.text) ?? false;
  }
  context.addElement(context.elt(name, from, context.prevLineEnd()));
  return true;
}

const DEFINITION = /^\[\^[^\s[\]]+\]:/;

function definitionOn({ text, pos, indent, baseIndent }: Line): string | undefined {
  return indent - baseIndent < 4 ? DEFINITION.exec(text.slice(pos, pos + REACH))?.[0] : undefined;
}

export const notation: MarkdownConfig = {
  defineNodes: [
    "Math",
    "Citation",
    "FootnoteReference",
    "FootnoteLabel",
    { name: "MathBlock", block: true },
    { name: "GridTable", block: true },
    {
      name: "Footnote",
      block: true,
      composite(_, line) {
        if (line.next !== -1 && line.indent < line.baseIndent + 4) return false;
        line.moveBaseColumn(line.baseIndent + 4);
        return true;
      },
    },
  ],
  parseInline: [
    // As in Pandoc, "$5 and $6" is no formula.
    verbatim("Math", "$", /^\$\$[^$]+\$\$|^\$(?!\s)(?:\\.|[^$\\])+(?<!\s)\$(?!\d)/),
    // Without a sign of math inside, as in `\[1\]`, the brackets are only escaped.
    verbatim("Math", "\\", /^\\\(.+?\\\)|^\\\[[^\]]*?[\\^_=][^\]]*?\\\]/s),
    verbatim("FootnoteReference", "[", /^\[\^[^\s[\]]+\]/),
    verbatim("Citation", "[", /^\[(?:[^[\]]*[\s;])?-?@[^[\]]+\](?!\()/),
  ],
  parseBlock: [
    {
      name: "Footnote",
      before: "LinkReference",
      parse(context, line) {
        const label = definitionOn(line);
        if (!label) return false;
        const from = context.lineStart + line.pos;
        context.startComposite("Footnote", line.pos);
        context.addElement(context.elt("FootnoteLabel", from, from + label.length));
        line.moveBase(line.skipSpace(line.pos + label.length));
        return null;
      },
      endLeaf: (_, line) => definitionOn(line) !== undefined,
    },
    {
      // As in a manuscript, a `#` alone parts two scenes.
      name: "SceneBreak",
      before: "ATXHeading",
      parse(context, line) {
        if (line.text.trim() !== "#") return false;
        const from = context.lineStart + line.pos;
        context.nextLine();
        context.addElement(context.elt("HorizontalRule", from, from + 1));
        return true;
      },
    },
    {
      name: "MathBlock",
      before: "LinkReference",
      parse: (context, line) =>
        line.text.trim() === "$$" &&
        takeLines("MathBlock", context, line, { outside: /^\s*$/, last: /\$\$\s*$/ }),
    },
    {
      name: "GridTable",
      before: "LinkReference",
      parse: (context, line) =>
        /^\+[-=:]{2,}\+/.test(line.text) &&
        takeLines("GridTable", context, line, { outside: /^(?![+|])/ }),
    },
  ],
};

const MARKS = [
  ["%%", /%%/],
  ["{>>", /<<\}/],
] as const;

/** The writer's private comments, which are set as an HTML comment is. */
export const comments: MarkdownConfig = {
  parseInline: [verbatim("Comment", "%", /^%%.*?%%/s), verbatim("Comment", "{", /^\{>>.*?<<\}/s)],
  parseBlock: [
    {
      name: "PrivateComment",
      before: "LinkReference",
      parse(context, line) {
        const words = line.text.slice(line.pos);
        const [opening, last] = MARKS.find(([mark]) => words.startsWith(mark)) ?? [];
        if (!opening || last?.test(words.slice(opening.length))) return false;
        return takeLines("CommentBlock", context, line, { last });
      },
    },
  ],
};
