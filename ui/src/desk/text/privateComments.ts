// The writer's private comments, which are set as an HTML comment is.

import type { MarkdownConfig } from "@lezer/markdown";
import { takeLines, verbatim } from "./notation";

const MARKS = [
  ["%%", /%%/],
  ["{>>", /<<\}/],
] as const;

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
