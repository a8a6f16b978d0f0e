// Showing one of the model's changes to the brief.

import { expect, test } from "vitest";
import { linesChanged } from "./change";

test("a change is the lines that were rewritten or added", () => {
  const before = "Thesis: ports die\n\nVoice: plain";
  const after = "Thesis: ports shrink\n\nVoice: plain\nDecision: no epigraph";
  expect(linesChanged(before, after)).toEqual([
    { before: "Thesis: ports die", after: "Thesis: ports shrink" },
    { before: null, after: "Decision: no epigraph" },
  ]);
});
