// Lays a comparison out as one text, with the places of its changes and its folds.

import type { DiffBlock, RunKind } from "../../engine/protocol";

/** Both versions at once, or only one of them. */
export type Side = "both" | "old" | "new";

export interface Layout {
  text: string;
  marks: { kind: Exclude<RunKind, "same">; from: number; to: number }[];
  /** A deletion and the words that replace it are one change. */
  changes: { from: number; to: number }[];
  /** Each stands on an empty line of its own. */
  folds: { at: number; paragraphs: number; passage: DiffBlock }[];
}

const LEFT_OUT: Record<Side, RunKind | null> = { both: null, old: "ins", new: "del" };

export function layOut(
  passages: readonly DiffBlock[],
  side: Side,
  opened: readonly DiffBlock[] = [],
): Layout {
  const layout: Layout = { text: "", marks: [], changes: [], folds: [] };
  for (const [place, passage] of passages.entries()) {
    if (place > 0) layout.text += "\n\n";
    if (passage.type === "folded") {
      if (opened.includes(passage)) layout.text += passage.text;
      else layout.folds.push({ at: layout.text.length, paragraphs: passage.paragraphs, passage });
      continue;
    }
    let change: Layout["changes"][number] | null = null;
    for (const { kind, text } of passage.runs) {
      const from = layout.text.length;
      if (kind !== LEFT_OUT[side]) layout.text += text;
      const to = layout.text.length;
      if (kind === "same") {
        change = null;
        continue;
      }
      if (from < to) layout.marks.push({ kind, from, to });
      if (change) {
        change.to = to;
      } else {
        change = { from, to };
        layout.changes.push(change);
      }
    }
  }
  return layout;
}
