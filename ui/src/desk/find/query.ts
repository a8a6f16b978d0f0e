// What is being looked for, and how the words typed become a pattern that fits prose.

import { SearchQuery } from "@codemirror/search";
import type { EditorState } from "@codemirror/state";

export interface Wanted {
  readonly words: string;
  readonly replacement: string;
  readonly matchCase: boolean;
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

export function queryOf({ words, replacement, matchCase }: Wanted): SearchQuery {
  return new SearchQuery({
    search: patternOf(words),
    replace: replacement.replaceAll("$", "$$$$"),
    caseSensitive: matchCase,
    regexp: true,
    literal: true,
  });
}

/** Where each match starts. */
export function matchesOf(query: SearchQuery, state: EditorState): number[] {
  const starts: number[] = [];
  if (!query.valid) return starts;
  const cursor = query.getCursor(state);
  for (
    let next = cursor.next();
    !next.done && starts.length <= MOST_COUNTED;
    next = cursor.next()
  ) {
    starts.push(next.value.from);
  }
  return starts;
}
