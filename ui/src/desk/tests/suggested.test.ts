// Suggested words in the page: how they are set, and what clicks and keys do at them.

import { expect, test, vi } from "vitest";
import { adjustCurrent, step } from "../review/commands";
import { setLens } from "../review/lens";
import { Screen } from "./screen";

// The page is all that these look at, so Rust never answers.
vi.mock("../../engine/client", () => ({ request: () => new Promise(() => {}), listen() {} }));

test("a click on struck words gives the card the focus", async () => {
  const { view } = new Screen("It was very cold.‸", [["very ", ""]]);
  view.contentDOM.querySelector("del").dispatchEvent(new MouseEvent("mouseup", { bubbles: true }));
  await vi.waitFor(() => expect(document.activeElement.className).toBe("suggestion card"));
});

test.each([
  ["It was very cold.", "very ", "", "quite", "It was quite cold."],
  ["It was cold indeed.", " indeed", "", "enough", "It was cold enough."],
  ["It was cold indeed.", " indeed", "", ", he said", "It was cold, he said."],
  ["One.\n\nTwo.\n\nEnd.", "Two.\n\n", "", "Three.", "One.\n\nThree.\n\nEnd."],
  ["It was very cold.", "very ", "", "ice-", "It was ice-cold."],
  ["天非常冷。", "非常", "", "很", "天很冷。"],
])("in %j, adjusting %j → %j to %j leaves it a word", (text, old, insert, typed, result) => {
  const { view } = new Screen(text, [[old, insert]]);
  step(view, 1);
  adjustCurrent(view, typed);
  expect(view.state.doc.toString()).toBe(result);
});

test.each(["changes", "result"])("a suggested section is set as it will be, in %s", (lens) => {
  const { view, parts } = new Screen("## B", [["", "## A\n\nBody text.\n\n"]]);
  view.dispatch({ effects: setLens.of(lens) });
  expect(parts(".own-line:not(.as-heading)")).toEqual(["Body text."]);
  expect(parts(".own-line.as-section").join()).toMatch(/A$/);
});

test.each(["changes", "result"])("a paragraph after a heading is no heading, in %s", (lens) => {
  const { view, parts } = new Screen("## B", [["B", "C\n\nBody text."]]);
  view.dispatch({ effects: setLens.of(lens) });
  expect(parts(".own-line")).toEqual(["Body text."]);
});
