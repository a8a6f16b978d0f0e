// Undoing one of the model's changes to the brief.

import { expect, test } from "vitest";
import { linesChanged, undone } from "./change";

const BEFORE = "Thesis: ports die\n\nVoice: plain";
const AFTER = "Thesis: ports shrink\n\nVoice: plain\nDecision: no epigraph";
const changes = linesChanged(BEFORE, AFTER);

test("undoing the latest change gives the brief as it was", () => {
  expect(undone(AFTER, changes)).toBe(BEFORE);
  expect(undone("立意：港口", linesChanged("", "立意：港口"))).toBe("");
});

test("undoing an earlier change keeps what was written since", () => {
  const since = "Keep it short\nThesis: ports shrink\nVoice: dry\nDecision: no epigraph, ever";
  expect(undone(since, changes)).toBe(since.replace("shrink", "die"));
});
