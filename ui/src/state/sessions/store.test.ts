// How often a stream reaches the page.

import { expect, onTestFinished, test, vi } from "vitest";
import { hearSessions, shownSession, transcript } from "./store";

vi.mock("../../engine/client", () => ({ request: vi.fn(), listen: vi.fn() }));

test("the words that arrive within a frame are drawn together", () => {
  vi.useFakeTimers();
  const [session, id, body] = [1, 2, { type: "thinking", text: "" }];
  shownSession.value = session;
  hearSessions({ type: "turn_started", session, round: 1, turn: 1 });
  hearSessions({
    type: "item_started",
    session,
    item: { id, round: 1, turn: 1, body, blocks: [] },
  });
  vi.runAllTimers();

  const drawn = [];
  onTestFinished(transcript.subscribe(({ rounds }) => drawn.push(rounds.get(1).get(id).blocks)));
  for (let count = 1; count <= 100; count++) {
    const blocks = ["雨".repeat(count)];
    hearSessions({ type: "item_delta", session, id, text: "雨", first_block: 0, blocks });
  }
  vi.advanceTimersToNextFrame();
  expect(drawn).toEqual([[], ["雨".repeat(100)]]);
});
