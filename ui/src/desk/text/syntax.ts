// CodeMirror's Markdown parser, taught front matter, notation, and emphasis beside Chinese punctuation.

import { commonmarkLanguage } from "@codemirror/lang-markdown";
import { Language, syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { GFM, InlineContext, type MarkdownConfig, type MarkdownParser } from "@lezer/markdown";
import { comments, notation, takeLines } from "./notation";

const CHINESE = /[\p{Script=Han}\u3001-\u303f\uff01-\uff60]/u;

/** CommonMark wants a space outside `**提示：**`, and Chinese has none to give. */
const chineseEmphasis: MarkdownConfig = {
  parseInline: [
    {
      name: "ChineseEmphasis",
      before: "Emphasis",
      parse(context, next, from) {
        if (next !== "*".charCodeAt(0)) return -1;
        let to = from + 1;
        while (context.char(to) === next) to++;
        const [before, after] = [context.slice(from - 1, from), context.slice(to, to + 1)];
        if (!CHINESE.test(before + after)) return -1;
        const [opens, closes] = [/\S/.test(after), /\S/.test(before)];
        return context.addDelimiter(InlineContext.emphasisAsterisk, from, to, opens, closes);
      },
    },
  ],
};

export const FRONT_MATTER_END = /^(---|\+\+\+|\.\.\.)\s*$/;
/** Front matter that is not closed yet ends at the first line of prose. */
const PROSE = /^(?!$|[\s#[\]}.+-]|[^:=]+[:=])/;

/** Without this, front matter reads as a rule and a heading. */
const frontMatter: MarkdownConfig = {
  defineNodes: [{ name: "FrontMatter", block: true }],
  parseBlock: [
    {
      name: "FrontMatter",
      before: "HorizontalRule",
      parse(context, line) {
        const opens = context.lineStart === 0 && /^(---|\+\+\+)\s*$/.test(line.text);
        if (!opens || !/^[^\s:=]+(:| *=)/.test(context.peekLine())) return false;
        return takeLines("FrontMatter", context, line, { outside: PROSE, last: FRONT_MATTER_END });
      },
    },
  ],
};

const LONGEST_STYLED = 20_000;

/** A paragraph is parsed whole on every key, so one as long as a chapter is left plain. */
const hugeParagraphs: MarkdownConfig = {
  parseInline: [
    {
      name: "HugeParagraph",
      before: "Escape",
      parse: ({ text, end }) => (text.length > LONGEST_STYLED ? end : -1),
    },
  ],
};

const additions = [GFM, chineseEmphasis, frontMatter, hugeParagraphs, notation, comments];
const parser = (commonmarkLanguage.parser as MarkdownParser).configure(additions);

// Sharing CommonMark's `data` lets its list commands know this language for Markdown.
export const markdownSyntax = new Language(commonmarkLanguage.data, parser);

/** The nodes that hold `position`, the innermost first. */
export function nodesAt(state: EditorState, position: number, side: 1 | -1): SyntaxNode[] {
  const nodes = [syntaxTree(state).resolveInner(position, side)];
  for (let node = nodes[0]?.parent; node; node = node.parent) nodes.push(node);
  return nodes;
}
