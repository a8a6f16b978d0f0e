// Carries a selection through the changes that are made to its draft.

import type { Selection, Splice } from "../../engine/protocol";

/** It takes in what replaces its own words, and not what is typed beside it. Empty stays empty. */
export function carried(range: Selection, splices: readonly Splice[]): Selection {
  if (range.from >= range.to) return range;
  let { from, to } = range;
  for (const splice of splices) {
    const grown = splice.insert.length - (splice.to - splice.from);
    if (splice.from >= range.to) break;
    // A change that reaches over an edge is not the selection's, which gives up that part.
    if (splice.to <= range.from) from += grown;
    else if (splice.from < range.from) from += splice.to - range.from + grown;
    to += splice.to <= range.to ? grown : splice.from - range.to;
  }
  return { from, to };
}
