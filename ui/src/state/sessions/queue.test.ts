// The queue against a stand-in for the engine: a prompt goes when it should, to the words it meant.

import { beforeEach, expect, test, vi } from "vitest";
import { listen, request } from "../../engine/client";
import { amend, enqueue, queue, release, takeOrphans } from "./queue";
import { carried } from "./range";
import { resetSessions } from "./store";

vi.mock("../../engine/client", () => ({ request: vi.fn(), listen: vi.fn() }));

const listeners = [...listen.mock.calls];
function emit(area, event) {
  for (const [heard, hear] of listeners) if (heard === area) hear(event);
}
const end = (outcome) =>
  emit("session", {
    type: "item_finished",
    session: 7,
    item: { body: { type: "ending", outcome } },
  });
const splice = (from, to, insert) =>
  emit("draft", { type: "updated", draft: 1, update: { splices: [{ from, to, insert }] } });
function wait(prompt, selection = null) {
  enqueue({ session: 7, prompt, mode: "edit", draft: 1, selection, files: [] }, "waiting");
  return queue.value.at(-1).id;
}
const states = () => queue.value.map(({ state }) => state);
const sent = () => request.mock.calls.map(([asked]) => asked);

beforeEach(() => {
  request.mockReset().mockResolvedValue(7);
  resetSessions([{ id: 7 }]);
  queue.value = [];
});

test("one prompt goes after each completed round, with its selection where the words now are", async () => {
  wait("first", { from: 10, to: 20 });
  wait("second");
  splice(0, 0, "雨🌙");
  end("completed");
  await vi.waitFor(() => expect(states()).toEqual(["waiting"]));
  expect(sent()).toMatchObject([{ prompt: "first", selection: { from: 13, to: 23 } }]);
});

test("after a failure a prompt waits for the writer, even when a later round completes", async () => {
  const id = wait("first");
  end("failed");
  end("completed");
  expect(states()).toEqual(["held"]);
  release(id);
  await vi.waitFor(() => expect(sent()).toMatchObject([{ prompt: "first" }]));
});

test("a prompt whose selection was deleted is never sent for the whole draft", async () => {
  wait("cut this", { from: 10, to: 20 });
  splice(5, 25, "other words, and many of them");
  end("completed");
  await vi.waitFor(() => expect(states()).toEqual(["held"]));
  expect(sent()).toEqual([]);
});

test("a refused prompt stays, and so do those behind it", async () => {
  request.mockRejectedValue({ code: "no_job", name: "x" });
  wait("/x");
  wait("second");
  end("completed");
  await vi.waitFor(() => expect(states()).toEqual(["held", "held"]));
  expect(queue.value[0].problem.code).toBe("no_job");
});

test("a prompt that is being edited goes once the writer leaves it", async () => {
  const id = wait("firs");
  amend(id, { editing: true });
  end("completed");
  expect(states()).toEqual(["waiting"]);
  amend(id, { prompt: "first", editing: false });
  await vi.waitFor(() => expect(sent()).toMatchObject([{ prompt: "first" }]));
});

test("a prompt whose session is gone is handed back", () => {
  wait("first");
  expect(takeOrphans()).toEqual([]);
  resetSessions([]);
  expect(takeOrphans()).toMatchObject([{ prompt: "first" }]);
});

test.each([
  ["leaves out typing at its start", [10, 10, "ab"], [12, 22]],
  ["leaves out typing at its end", [20, 20, "ab"], [10, 20]],
  ["takes in what replaces it", [10, 20, "abc"], [10, 13]],
  ["gives up a start that was written over", [8, 12, "a"], [9, 17]],
  ["gives up an end that was written over", [18, 24, "abc"], [10, 18]],
])("a selection %s", (_, [from, to, insert], expected) => {
  expect(Object.values(carried({ from: 10, to: 20 }, [{ from, to, insert }]))).toEqual(expected);
});
