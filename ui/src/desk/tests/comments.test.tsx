// Editing a comment, and finding a resolved one again.

import { redo, undo } from "@codemirror/commands";
import { render } from "preact";
import { act } from "preact/test-utils";
import { expect, onTestFinished, test } from "vitest";
import { Status } from "../Status";
import { Link } from "./engine/link";

async function commented() {
  const { link, page } = await Link.showing("The ferry left.");
  await link.note("a.md", "ferry", "Whcih?");
  onTestFinished(page.draft.mount(document.body));
  const footer = document.createElement("div");
  render(<Status draft={page.draft} />, footer);
  const part = (selector) => document.querySelector(selector) ?? footer.querySelector(selector);
  const click = (action) =>
    act(async () => {
      part(`[data-action=${action}]`).click();
      await link.drain();
    });
  return { link, page, part, click };
}

test("a comment is edited in place, and that can be undone", async () => {
  const { link, page, part, click } = await commented();
  await click("edit-comment");
  expect(part(".new-comment textarea").value).toBe("Whcih?");
  part(".new-comment textarea").value = "哪一班？";
  await click("confirm");
  const said = () => link.drain().then(() => page.notes);
  expect((await link.snapshot()).notes).toMatchObject([{ body: { text: "哪一班？" } }]);
  undo(page.replica);
  expect(await said()).toEqual(["Whcih?: ferry"]);
  redo(page.replica);
  expect(await said()).toEqual(["哪一班？: ferry"]);
});

test("resolved comments are listed only while there are any, and one can be reopened", async () => {
  const { page, part, click } = await commented();
  expect(part(".status-list")).toBeNull();
  await click("resolve");
  await click("resolved");
  expect([page.notes, part(".status-list li").textContent]).toEqual([
    [],
    expect.stringMatching(/^ferryWhcih\?You/),
  ]);
  await click("reopen");
  expect([page.notes, part(".status-list")]).toEqual([["Whcih?: ferry"], null]);
});
