// Comments and locks go with a passage that is cut and pasted, or dragged.

import { redo, undo } from "@codemirror/commands";
import { expect, test } from "vitest";
import { reviewOf } from "../../state/review/field";
import { remove } from "../notes/commands";
import { Link } from "./engine/link";

const PASSAGE = "🌙 The ferry left. 雨停了。";
const TEXT = `Dusk\n\n${PASSAGE}\n\nDawn\n`;
const NOTES = ["Which?: ferry", "lock: 雨停了"];

async function noted() {
  const link = await Link.to({ "a.md": TEXT, "b.md": "另一章\r\n" });
  const page = await link.show("a.md");
  await link.note("a.md", "ferry", "Which?");
  await link.note("a.md", "雨停了");
  return { link, page };
}

const cut = (page, words) => page.edit({ changes: page.find(words), userEvent: "delete.cut" });

function paste(page, insert, place = { from: page.text.length }) {
  page.edit({ changes: { ...place, insert }, userEvent: "input.paste" });
}

/** The notes after each command. */
async function through({ link, page }, commands) {
  const stages = [];
  for (const command of commands) {
    command(page.replica);
    await link.drain();
    stages.push(page.notes);
  }
  return stages;
}

test.each([
  ["lower down", `${PASSAGE}\n\n`, `${PASSAGE}\n\n`, (page) => ({ from: page.text.length })],
  ["as a whole line", `${PASSAGE}\n`, `\n${PASSAGE}`, () => ({ from: 0 })],
  ["where it was", PASSAGE, PASSAGE, () => ({ from: 6 })],
  ["over other words", PASSAGE, PASSAGE, (page) => page.find("Dawn")],
])(
  "notes go with a passage that is pasted %s, and with undo and redo",
  async (_, taken, put, place) => {
    const { link, page } = await noted();
    const moves = [() => cut(page, taken), () => paste(page, put, place(page))];
    const stages = await through({ link, page }, [...moves, undo, undo, redo, redo, undo]);
    expect(stages).toEqual([[], NOTES, [], NOTES, [], NOTES, []]);
  },
);

test("they go into another draft, and each draft's undo is its own", async () => {
  const { link, page } = await noted();
  cut(page, PASSAGE);
  const other = await link.show("b.md");
  const stages = await through({ link, page: other }, [() => paste(other, PASSAGE), undo, redo]);
  expect([stages, page.notes]).toEqual([[NOTES, [], NOTES], []]);
  expect(await through({ link, page }, [undo])).toEqual([NOTES]);
});

test("they go with a passage that is dragged", async () => {
  const { link, page } = await noted();
  const changes = [page.find(PASSAGE), { from: TEXT.length, insert: PASSAGE }];
  const drag = () => page.edit({ changes, userEvent: "move.drop" });
  expect(await through({ link, page }, [drag, undo, redo])).toEqual([NOTES, NOTES, NOTES]);
});

test("the cut part of a lock stays locked, and a comment stays with the words that are left", async () => {
  const { link, page } = await noted();
  cut(page, "rry left. 雨停");
  paste(page, "rry left. 雨停");
  await link.drain();
  expect(page.notes).toEqual(["Which?: fe", "lock: 了", "lock: 雨停"]);
});

test("other text that is pasted gets no notes", async () => {
  const { link, page } = await noted();
  cut(page, "ferry");
  paste(page, "Another ferry");
  await link.drain();
  expect(page.notes).toEqual(["lock: 雨停了"]);
});

test("a resolved comment goes along, and is still resolved", async () => {
  const { link, page } = await noted();
  remove(page.replica, "resolve", [reviewOf(page.replica.state).notes[0].id]);
  cut(page, PASSAGE);
  paste(page, PASSAGE);
  await link.drain();
  expect(page.notes).toEqual(["lock: 雨停了"]);
  expect(page.draft.resolved.list.value).toMatchObject([{ quote: "ferry" }]);
});
