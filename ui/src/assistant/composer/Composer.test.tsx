// The composer against a stand-in for the engine: the writer's words are never lost.

import { render } from "preact";
import { act } from "preact/test-utils";
import { beforeEach, expect, test, vi } from "vitest";
import { request } from "../../engine/client";
import { stop } from "../../state/sessions/rounds";
import { mode, resetSessions } from "../../state/sessions/store";
import { Composer } from "./Composer";
import { sendTyped } from "./send";

vi.mock("../../engine/client", () => ({ request: vi.fn(), listen: vi.fn() }));

const box = () => document.querySelector("textarea");
const type = (text) =>
  act(() => {
    box().value = text;
    box().dispatchEvent(new Event("input"));
  });
const enter = (init) =>
  act(() => {
    box().dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, ...init }));
  });

/** What the engine makes of the prompts that are more than words. */
const PARSED = {
  "/plan": { commands: ["plan"], words: "" },
  "/plan帮我列个提纲": { commands: ["plan"], words: "帮我列个提纲" },
  "see @nots": { unknown_names: ["nots"] },
};
let asked = [];

function answer({ type, prompt }) {
  if (type === "parse")
    return { commands: [], words: prompt, unknown_names: [], ...PARSED[prompt] };
  if (type === "ask") return asked.shift() ?? 7;
  return { commands: ["plan"], jobs: [], folder: "" };
}
const asks = () => request.mock.calls.flatMap(([sent]) => (sent.type === "ask" ? sent : []));

/** Sends a prompt, and gives the means to answer for the engine. */
async function send(prompt) {
  const answer = {};
  asked.push(new Promise((resolve, reject) => Object.assign(answer, { resolve, reject })));
  await type(prompt);
  await enter();
  await vi.waitFor(() => expect(asks()).toHaveLength(1));
  return answer;
}

beforeEach(() => {
  asked = [];
  request.mockReset().mockImplementation(async (sent) => answer(sent));
  resetSessions([]);
  mode.value = "edit";
  act(() => render(<Composer />, document.body));
});

test("a prompt goes as the engine reads its commands", async () => {
  (await send("/plan帮我列个提纲")).resolve(7);
  expect(asks()).toMatchObject([{ mode: "plan", prompt: "帮我列个提纲" }]);
  await vi.waitFor(() => expect(box().value).toBe(""));
});

test("a name that is no draft's holds a prompt back until the writer has seen that", async () => {
  await type("see @nots");
  const twice = [sendTyped(), sendTyped()];
  await act(() => Promise.all(twice));
  expect([asks(), document.querySelector("[role=alert]").textContent]).toEqual([
    [],
    expect.stringContaining("@nots"),
  ]);
  await act(sendTyped);
  expect(asks()).toMatchObject([{ prompt: "see @nots" }]);
});

test("a prompt that is refused stays in the box, beside the reason", async () => {
  (await send("Tighten it")).reject({ code: "not_set_up" });
  await vi.waitFor(() => expect(document.body.textContent).toContain("No model is connected"));
  expect(box().value).toBe("Tighten it");
});

test("words typed while a prompt is on its way stay when it leaves", async () => {
  const answer = await send("Tighten it");
  await type("Tighten itAnd then");
  answer.resolve(7);
  await vi.waitFor(() => expect(box().value).toBe("And then"));
});

test("an Enter while a prompt is on its way sends the next prompt, and none twice", async () => {
  const answer = await send("Tighten it");
  await enter();
  await type("And the title");
  await enter();
  answer.resolve(7);
  await vi.waitFor(() => expect(box().value).toBe(""));
  expect(asks().map(({ prompt }) => prompt)).toEqual(["Tighten it", "And the title"]);
});

test("a stop before the engine has answered still stops the round", async () => {
  const answer = await send("Tighten it");
  stop();
  answer.resolve(7);
  await vi.waitFor(() =>
    expect(request).toHaveBeenLastCalledWith({ area: "session", type: "stop", session: 7 }),
  );
});

test("the Enter that confirms a candidate does not send", async () => {
  await type("gaozi");
  box().dispatchEvent(new Event("compositionend"));
  await enter({ keyCode: 229 });
  expect(document.querySelector("[data-action=send]")).not.toBeNull();
  expect(box().value).toBe("gaozi");
});

test("the Enter that confirms a candidate picks no completion, and the next one does", async () => {
  await type("/pla");
  box().dispatchEvent(new Event("compositionend"));
  await enter({ keyCode: 229 });
  expect(box().value).toBe("/pla");
  await enter();
  await vi.waitFor(() => expect(mode.value).toBe("plan"));
});
