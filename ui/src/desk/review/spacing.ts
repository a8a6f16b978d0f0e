// Keeps a wording that the writer typed on a card apart from the words around it.

import type { SuggestionView } from "../../engine/protocol";

/**
 * A cut takes a space or a line break with it, and an addition brings one. Nobody sees those on the
 * card, so the wording gets them back, unless it has its own or a mark that wants none.
 */
export function spaced(wording: string, suggestion: SuggestionView): string {
  if (!wording.trim()) return wording;
  const model = suggestion.new.trim() ? suggestion.new : suggestion.old;
  if (!model.trim()) return wording;
  const before = model.slice(0, model.length - model.trimStart().length);
  const after = model.slice(model.trimEnd().length);
  const needs = (margin: string, joins: RegExp): boolean =>
    margin.includes("\n") || !joins.test(wording);
  return [
    !/^\s/.test(wording) && needs(before, /^[,.;:!?)\]}”’…—，。；：！？、）]/) ? before : "",
    wording,
    !/\s$/.test(wording) && needs(after, /[-([{“‘/—，。；：！？、（]$/) ? after : "",
  ].join("");
}
