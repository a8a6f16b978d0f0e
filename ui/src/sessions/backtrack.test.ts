// Reword against a stand-in for the engine: a prompt comes back with what went with it.

import { beforeEach, expect, test, vi } from "vitest";
import { attach, leftOut } from "../composer/attachments";
import { submit, typed } from "../composer/compose";
import { sendTyped } from "../composer/send";
import { shown } from "../desk/drafts";
import { Screen } from "../desk/tests/screen";
import { request } from "../engine/client";
import { instruction, passOpen } from "../pass/state";
import { reword } from "./backtrack";

vi.mock("../engine/client", () => ({ request: vi.fn(async () => 7), listen: vi.fn() }));

const POLISH = { text: "/polish", mode: "edit", selection: null, plan: [], attachments: [] };

beforeEach(() => {
  typed.value = "";
  shown.value = new Screen("low tide, high tide").draft;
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
  "the writer is told that %j and a file are not back",
  async (selection) => {
    await reword(7, 2, { ...POLISH, selection, attachments: ["chart.png"] }, false);
    expect(leftOut.value.join()).toMatch(/Select the passage again.*chart\.png/);
    attach([]);
    expect(leftOut.value.join()).toMatch(/^[^,]*Select the passage again/);
    await submit(typed.value);
    expect(leftOut.value).toEqual([]);
  },
);

test("a pass comes back as a pass", async () => {
  await reword(7, 2, POLISH, true);
  expect(typed.value).toBe("/pass /polish");
  await sendTyped();
  expect([passOpen.value, instruction.value, typed.value]).toEqual([true, "/polish", ""]);
});
