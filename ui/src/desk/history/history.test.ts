// How versions are sorted into days, and how a comparison is laid out and fetched.

import { expect, test, vi } from "vitest";
import { request } from "../../engine/client";
import { byDay, nameOfDay } from "./days";
import { layOut } from "./layout";
import { Timeline } from "./store";

vi.mock("../../engine/client", () => ({ request: vi.fn(), listen: vi.fn() }));

const run = (kind, text) => ({ kind, text });
const PASSAGES = [
  { type: "folded", paragraphs: 3 },
  {
    type: "changed",
    runs: [
      run("same", "天🌙 "),
      run("del", "很"),
      run("ins", "极"),
      run("same", "冷"),
      run("ins", "。"),
    ],
  },
];

test("a replacement is one change, and each side leaves out the other's words", () => {
  const changed = (side) => {
    const { text, changes } = layOut(PASSAGES, side);
    return [text.trim(), ...changes.map(({ from, to }) => text.slice(from, to))];
  };
  expect(changed("both")).toEqual(["天🌙 很极冷。", "很极", "。"]);
  expect(changed("old")).toEqual(["天🌙 很冷", "很", ""]);
  expect(changed("new")).toEqual(["天🌙 极冷。", "极", "。"]);
});

test("days turn at the writer's midnight, and today is listed even with no version", () => {
  const now = new Date(2026, 2, 12, 0, 5).getTime();
  const times = [
    [2026, 2, 11, 23, 55],
    [2026, 2, 11, 0, 1],
    [2026, 2, 9],
    [2025, 2, 9],
  ];
  const versions = times.map((time) => ({ time: new Date(...time).getTime() }));
  expect(
    byDay(versions, now).map(({ day, versions }) => [nameOfDay(day, now), versions.length]),
  ).toEqual([
    ["Today", 0],
    ["Yesterday", 2],
    ["Monday", 1],
    ["March 9, 2025", 1],
  ]);
});

test("running down the list compares only the first version and the last", async () => {
  request.mockResolvedValue(PASSAGES);
  const history = new Timeline(1);
  for (let id = 1; id <= 50; id++) history.choose({ id });
  await vi.waitFor(() => expect(history.compared.value?.version.id).toBe(50));
  expect(request.mock.calls.map(([{ version }]) => version)).toEqual([1, 50]);
});
