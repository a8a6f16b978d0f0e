// Where a rich paste lands, whatever the writer does while it is being converted.

import { undo } from "@codemirror/commands";
import { beforeEach, expect, test, vi } from "vitest";
import { notices, shownToast } from "../../parts/notices";
import { Screen } from "../tests/screen";

const asked = vi.hoisted(() => []);

vi.mock("../../engine/client", () => ({
  listen() {},
  request: ({ area }) =>
    new Promise((resolve, reject) => area === "publish" && asked.push({ resolve, reject })),
}));

beforeEach(() => {
  asked.length = 0;
});

function paste({ view }, plain = "plain", html = "<b>rich</b>") {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", plain);
  if (html) clipboardData.setData("text/html", html);
  view.contentDOM.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
}

function type({ view }, text) {
  view.dispatch(view.state.replaceSelection(text), { userEvent: "input.type" });
}

async function answer(screen, pasted, how = "resolve") {
  await vi.waitUntil(() => asked.length);
  const before = screen.draft.replica.state.doc;
  asked.shift()[how](pasted);
  await vi.waitUntil(() => screen.draft.replica.state.doc !== before);
}

const markdown = (text, stands_apart = false) => ({ type: "markdown", text, stands_apart });

test("it replaces the selection, and one undo takes it back alone", async () => {
  const screen = new Screen("‸");
  type(screen, "a b");
  screen.view.dispatch({ selection: { anchor: 2, head: 3 } });
  paste(screen);
  await answer(screen, markdown("**rich**"));
  expect(screen.marked).toBe("a **rich**‸");
  undo(screen.view);
  expect(screen.marked).toBe("a «b»");
});

test.each([
  ["a‸b", "a\n\n# H\n\n‸b"],
  ["a\n‸\nb", "a\n\n# H\n‸\nb"],
  ["a\n\n‸\n\nb", "a\n\n# H‸\n\nb"],
  ["‸", "# H‸"],
])("blocks get the empty lines that they need in %j", async (before, after) => {
  const screen = new Screen(before);
  paste(screen);
  await answer(screen, markdown("# H", true));
  expect(screen.marked).toBe(after);
});

test.each([
  ["a ‸ b\n", "a c[^1]‸ b\n\n[^1]: d\n"],
  ["a ‸", "a c[^1]‸\n\n[^1]: d\n"],
])("footnotes are defined at the end of %j, and are undone with it", async (before, after) => {
  const screen = new Screen(before);
  paste(screen);
  await answer(screen, { ...markdown("c[^1]"), notes: "[^1]: d" });
  expect(screen.marked).toBe(after);
  undo(screen.view);
  expect(screen.marked).toBe(before);
});

test("what is typed or pasted meanwhile comes after it", async () => {
  const screen = new Screen("a «b» c");
  paste(screen);
  paste(screen);
  type(screen, "typed");
  await answer(screen, markdown("*1*"));
  await answer(screen, markdown("*2*"));
  expect(screen.marked).toBe("a *1**2*typed‸ c");
});

test("it lands in its own draft after that has left the page", async () => {
  const screen = new Screen("a ‸");
  paste(screen);
  screen.view.destroy();
  screen.draft.replica.screen = null;
  await answer(screen, markdown("*1*"));
  expect(screen.draft.replica.state.doc.toString()).toBe("a *1*");
});

test("too much, or a failure, pastes the plain text and says so", async () => {
  const screen = new Screen("‸");
  paste(screen, "one\r\n");
  await answer(screen, { type: "too_large", limit_mb: 20 });
  expect(shownToast.value?.sentence).toContain("20 MB");
  paste(screen, "two");
  await answer(screen, { code: "not_found", path: "a.md" }, "reject");
  await vi.waitUntil(() => notices.value.length);
  expect(screen.marked).toBe("one\ntwo‸");
});

test("a plain draft takes the clipboard's own text, unless Rust corrects it", async () => {
  const screen = new Screen("‸", [], false);
  paste(screen, "a ");
  await answer(screen, { type: "plain", text: "b " });
  paste(screen, "5 mg");
  await answer(screen, { type: "corrected", text: "5 μg" });
  expect(screen.marked).toBe("a 5 μg‸");
});

test.each([
  ["`a‸`", "`aplain‸`"],
  ["```\n‸", "```\nplain‸"],
])("in code a paste is plain at once: %j", (before, after) => {
  const screen = new Screen(before);
  paste(screen);
  expect(screen.marked).toBe(after);
});
