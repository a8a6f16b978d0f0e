// What is being looked for, and how the words typed become a pattern that fits prose.

import { SearchQuery } from "@codemirror/search";
import type { EditorState } from "@codemirror/state";

export interface Wanted {
  readonly words: string;
  readonly replacement: string;
  readonly matchCase: boolean;
  readonly wholeWord: boolean;
}

/** Past this many, matches are no longer counted. */
export const MOST_COUNTED = 9999;

/**
 * A typed quotation mark finds a curly one, and a phrase is found across a line broken by hand.
 * CodeMirror's plain search would instead take a full-width comma for an ASCII one.
 */
function patternOf(words: string): string {
  return words
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/(?<=\S) (?=\S)/g, "[ \\u00a0\\n]")
    .replace(/\p{Script=Han}(?=\p{Script=Han})/gu, "$&\\n?")
    .replaceAll("'", "['‘’]")
    .replaceAll('"', '["“”]');
}

/** A letter of a script that sets its words apart. In Chinese or Japanese, a word may end anywhere. */
const LETTER = String.raw`(?![\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}])[\p{L}\p{N}\p{M}]`;

/** CodeMirror's own test would take a whole Chinese clause, or `_this_`, for one word. */
function wholeWordPatternOf(words: string): string {
  const before = new RegExp(`^${LETTER}`, "u").test(words) ? `(?<!${LETTER})` : "";
  const after = new RegExp(`${LETTER}$`, "u").test(words) ? `(?!${LETTER})` : "";
  return before + patternOf(words) + after;
}

export function queryOf({ words, replacement, matchCase, wholeWord }: Wanted): SearchQuery {
  return new SearchQuery({
    search: wholeWord ? wholeWordPatternOf(words) : patternOf(words),
    replace: replacement.replaceAll("$", "$$$$"),
    caseSensitive: matchCase,
    regexp: true,
    literal: true,
  });
}

/** Where each match starts. It stops at one more than `most`. */
export function matchesOf(query: SearchQuery, state: EditorState, most = MOST_COUNTED): number[] {
  const starts: number[] = [];
  if (!query.valid) return starts;
  const cursor = query.getCursor(state);
  for (let next = cursor.next(); !next.done && starts.length <= most; next = cursor.next()) {
    starts.push(next.value.from);
  }
  return starts;
}
