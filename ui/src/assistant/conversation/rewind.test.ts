// Reword against a stand-in for the engine: a prompt comes back with what went with it.

import { beforeEach, expect, test, vi } from "vitest";
import { Screen } from "../../desk/tests/screen";
import { request } from "../../engine/client";
import { shownDraft } from "../../state/drafts/store";
import { attach, attached, contentsOf, leftOut } from "../../state/sessions/attachments";
import { submit, typed } from "../../state/sessions/compose";
import { reword } from "./rewind";

vi.mock("../../engine/client", () => ({ request: vi.fn(), listen: vi.fn() }));

const POLISH = { text: "/polish", mode: "edit", selection: null, plan: [], attachments: [] };

beforeEach(() => {
  typed.value = "";
  shownDraft.value = new Screen("low tide, high tide").draft;
  const rewound = { draft: shownDraft.value.id, attachments: [] };
  request.mockImplementation(async ({ type }) => (type === "rewind" ? rewound : 7));
});

test("a reworded prompt is about the same passage", async () => {
  await reword(7, 2, { ...POLISH, selection: "high tide" }, false);
  expect(leftOut.value).toEqual([]);
  await submit(typed.value);
  expect(request.mock.lastCall[0]).toMatchObject({
    prompt: "/polish",
    selection: { from: 10, to: 19 },
  });
});

test.each(["tide", "ebb"])(
  "the writer is told that %j is not selected again",
  async (selection) => {
    await reword(7, 2, { ...POLISH, selection }, false);
    attach([]);
    expect(leftOut.value.join()).toMatch(/Select the passage again/);
    await submit(typed.value);
    expect(leftOut.value).toEqual([]);
  },
);

test("a reworded prompt has its files again", async () => {
  const attachments = [{ name: "chart.png", data: "QQ==" }];
  request.mockResolvedValueOnce({ draft: null, attachments });
  await reword(7, 2, { ...POLISH, attachments: ["chart.png"] }, false);
  expect(await contentsOf(attached.value)).toEqual(attachments);
});

test("a pass comes back as a pass", async () => {
  await reword(7, 2, POLISH, true);
  expect(typed.value).toBe("/pass /polish");
});
