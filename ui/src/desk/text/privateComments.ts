// The writer's private comments, which are set as an HTML comment is.

import type { MarkdownConfig } from "@lezer/markdown";
import { verbatim } from "./notation";

const MARKS = [
  ["%%", "%%"],
  ["{>>", "<<}"],
] as const;

export const comments: MarkdownConfig = {
  parseInline: [verbatim("Comment", "%", /^%%.*?%%/s), verbatim("Comment", "{", /^\{>>.*?<<\}/s)],
  parseBlock: [
    {
      name: "PrivateComment",
      before: "LinkReference",
      parse(context, line) {
        const words = line.text.slice(line.pos);
        const [opening, closing] = MARKS.find(([mark]) => words.startsWith(mark)) ?? [];
        if (!opening || !closing || words.includes(closing, opening.length)) return false;
        const from = context.lineStart + line.pos;
        let closed = false;
        while (context.nextLine() && !closed) closed = line.text.includes(closing);
        context.addElement(context.elt("CommentBlock", from, context.prevLineEnd()));
        return true;
      },
    },
  ],
};
