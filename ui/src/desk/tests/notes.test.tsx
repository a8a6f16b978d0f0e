// Locks and comments: the passage that they take, and what becomes of a comment.

import { render } from "preact";
import { expect, test, vi } from "vitest";
import { request } from "../../engine/client";
import { mode } from "../../state/sessions/store";
import { Comment } from "../notes/Comment";
import { toggleLock, writeComment } from "../notes/commands";
import { Screen } from "./screen";

vi.mock("../../engine/client", () => ({ request: vi.fn(async () => 7), listen: vi.fn() }));

const sent = (fields) =>
  vi.waitFor(() => expect(request).toHaveBeenCalledWith(expect.objectContaining(fields)));

const LINE = "The ferry left at ten, and the river was wide and cold under the moon";
const WRAPPED = [LINE, LINE, LINE, LINE].join("\n");

test.each([
  ["all the lines of a hard-wrapped paragraph", WRAPPED, WRAPPED.length],
  ["one line where lines are paragraphs", "Low tide\nHigh tide", 8],
])("a lock without a selection takes %s", async (_, text, length) => {
  const { view } = new Screen(`Title\n\n${text}\n\nEnd`);
  view.dispatch({ selection: { anchor: 7 + length - 3 } });
  toggleLock(view);
  await sent({ type: "lock", from: 7, to: 7 + length });
});

test("a half-written comment stays with its draft", () => {
  const [first, second] = ["«tide»", "«ebb»"].map((text) => new Screen(text).view);
  const field = (view) => view.dom.querySelector(".new-comment textarea");
  writeComment(first);
  field(first).value = "Which tide?";
  field(first).dispatchEvent(new Event("input"));
  writeComment(second);
  expect(field(second).value).toBe("");
});

test("a comment is addressed in Edit, since Plan can change nothing", async () => {
  const { view } = new Screen("tide");
  const holder = document.createElement("div");
  const note = { id: 1, from: 0, to: 4 };
  render(<Comment view={view} note={note} author="writer" text="Vague" created={0} />, holder);
  mode.value = "plan";
  holder.querySelector("[data-action=address]").click();
  await sent({ type: "ask", mode: "edit" });
});
