// Undo takes back the last change, whoever made it, and gives exactly the text before.

import { redo, undo } from "@codemirror/commands";
import { expect, test } from "vitest";
import { Link } from "./engine/link";

const TEXT = "He mended the net. 雨停了。\n";
const TYPED = "He mended the boats. 雨停了。\n";

const versions = (link) => link.ask({ area: "history", type: "list", draft: link.id("a.md") });

const CHANGES = {
  async "a restore"(link) {
    const [{ id: version }] = await versions(link);
    await link.ask({ area: "history", type: "restore", draft: link.id("a.md"), version });
  },
  async "taking theirs"(link) {
    await link.change("a.md", TEXT.replace("net", "nets"));
    await link.ask({
      area: "draft",
      type: "resolve_conflict",
      draft: link.id("a.md"),
      keep: "theirs",
    });
  },
  "a replacement across drafts": (link) => link.replace("boats", "🌙 nets"),
  "an outside change": async (link) =>
    link.change("a.md", (await link.saved()).replace("oat", "us")),
  "an accept without the page": async (link) =>
    link.accept(await link.suggest("a.md", "boats", "sails")),
};

test.each(Object.keys(CHANGES))(
  "%s over typed words is undone, and then the typing",
  async (name) => {
    const { link, page } = await Link.showing(TEXT);
    page.edit({ changes: { ...page.find("net"), insert: "boats" }, userEvent: "input.type" });
    await link.drain();
    await CHANGES[name](link);
    const changed = await link.saved();
    expect([page.text, changed === TYPED]).toEqual([changed, false]);
    const texts = [];
    for (const command of [undo, undo, redo, redo])
      texts.push(command(page.replica) && (await link.saved()));
    expect(texts).toEqual([TYPED, TEXT, TYPED, changed]);
  },
);

test("what was changed before a draft was ever on the page is undone there", async () => {
  const link = await Link.to({ "a.md": TEXT, "b.md": "" });
  await link.show("b.md");
  await link.replace("net", "𠮷 boats");
  const ids = await link.suggest("a.md", "雨停了", "雨歇了");
  await link.accept(ids);
  const page = await link.show("a.md");
  undo(page.replica);
  expect([await link.saved(), page.pending]).toEqual([TEXT.replace("net", "𠮷 boats"), ids]);
  undo(page.replica);
  expect([await link.saved(), undo(page.replica)]).toEqual([TEXT, false]);
});

test("what another program wrote before a draft was opened is where undo starts", async () => {
  const link = await Link.to({ "a.md": TEXT });
  await link.suggest("a.md", "雨停了", "雨歇了");
  link.write("a.md", TYPED);
  const page = await link.show("a.md");
  expect([undo(page.replica), page.text]).toEqual([false, TYPED]);
});

test("another program's words are kept as a version when they are undone", async () => {
  const { link, page } = await Link.showing(TEXT);
  page.edit({ changes: { from: 0, insert: "Dawn\n\n" } });
  await link.drain();
  await link.change("a.md", `${TEXT}\nTheir words.\n`);
  await link.drain();
  undo(page.replica);
  await link.drain();
  await CHANGES["a restore"](link);
  expect(await link.saved()).toContain("Their words.");
});

test("a lock is back on its word when typing that began with the same letters is undone", async () => {
  const { link, page } = await Link.showing(TEXT);
  await link.note("a.md", "net");
  const { from, to } = page.find("net");
  for (const [index, insert] of [..."nets"].entries()) {
    const changes = index ? { from: from + index, insert } : { from, to, insert };
    page.edit({ changes, userEvent: "input.type" });
  }
  undo(page.replica);
  expect([await link.saved(), page.notes]).toEqual([TEXT, ["lock: net"]]);
});
