// The reducer, and the reading order that is made from its rounds.

import { expect, test } from "vitest";
import { EMPTY, lastRound, openPlan, reduce, restore } from "../../state/sessions/transcript";
import { arrange } from "./arrange";

const session = 1;
const item = (id, body, more = {}) => ({
  id,
  round: 1,
  turn: 1,
  body,
  blocks: body.text && body.type !== "prompt" ? [`<p>${body.text}</p>`] : [],
  plan: null,
  ...more,
});
const prompt = (plan = []) => ({ type: "prompt", text: "Go", mode: "edit", selection: null, plan });
const thinking = (text) => ({ type: "thinking", text });
const reply = (text) => ({ type: "reply", text });
const read = (status) => ({ type: "tool", name: "Read", target: "a.md", status, suggestions: [] });
const ending = (outcome) => ({ type: "ending", outcome });

const turn = (turn) => ({ type: "turn_started", session, round: 1, turn });
const started = (item) => ({ type: "item_started", session, item });
const finished = (item) => ({ type: "item_finished", session, item });
const delta = (id, text, first_block, blocks) => ({
  type: "item_delta",
  session,
  id,
  text,
  first_block,
  blocks,
});

const ROUND = [
  finished(item(1, prompt(), { turn: 0 })),
  turn(1),
  started(item(2, thinking(""))),
  delta(2, "Too ", 0, ["<p>Too</p>"]),
  delta(2, "long.", 0, ["<p>Too long.</p>"]),
  finished(item(2, thinking("Too long."))),
  started(item(3, read("running"))),
  finished(item(3, read("done"))),
  turn(2),
  started(item(4, reply(""), { turn: 2 })),
  delta(4, "Done.", 0, ["<p>Done.</p>"]),
  finished(item(4, reply("Done."), { turn: 2 })),
  finished(item(5, ending("completed"), { turn: 2 })),
];
const stored = (events) => events.filter((e) => e.type === "item_finished").map((e) => e.item);
const arranged = (...bodies) => arrange(new Map(bodies.map((body, id) => [id, item(id, body)])));

test("a reloaded session is the same as one that was watched", () => {
  const watched = reduce(EMPTY, ROUND);
  expect(watched.rounds.get(1).size).toBe(5);
  expect(restore(EMPTY, session, stored(ROUND))).toEqual(watched);
});

test("the result does not depend on where the frames fall", () => {
  const streaming = ROUND.slice(0, -2);
  for (let cut = 0; cut <= streaming.length; cut++) {
    const split = reduce(reduce(EMPTY, streaming.slice(0, cut)), streaming.slice(cut));
    expect(split).toEqual(reduce(EMPTY, streaming));
  }
});

test("a round is live from its prompt to its ending, and counts its turns", () => {
  const turns = ROUND.map((_, last) => reduce(EMPTY, ROUND.slice(0, last + 1)).live?.turn);
  expect(turns).toEqual([1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, undefined]);
});

test("a delta extends the text and replaces the blocks from its first one on", () => {
  const { rounds, live } = reduce(EMPTY, [
    ...ROUND.slice(0, 3),
    delta(2, "a\n\n*b", 0, ["<p>a</p>", "<p>*b</p>"]),
    delta(2, "*", 1, ["<p><em>b</em></p>"]),
  ]);
  expect(live.open).toBe(2);
  expect(rounds.get(1).get(2)).toMatchObject({
    body: { text: "a\n\n*b*" },
    blocks: ["<p>a</p>", "<p><em>b</em></p>"],
  });
});

test("a new round leaves the earlier ones the same objects", () => {
  const before = reduce(EMPTY, ROUND);
  const after = reduce(before, [finished(item(6, prompt(), { round: 2 }))]);
  expect(after.rounds.get(1)).toBe(before.rounds.get(1));
  expect([lastRound(EMPTY), lastRound(before), lastRound(after)]).toEqual([0, 1, 2]);
});

test("coming back to a running session keeps what is streaming", () => {
  const events = ROUND.slice(0, 4);
  const running = reduce(EMPTY, events);
  expect(restore(running, session, stored(events))).toEqual(running);
});

test("stored items that arrive after the ending do not bring the round back to life", () => {
  const ended = reduce(EMPTY, ROUND.slice(-1));
  expect(restore(ended, session, stored(ROUND.slice(0, -1))).live).toBeNull();
});

test("a plan stays open through more talk, until one is carried out", () => {
  const plan = { block: 0, steps: [{ title: "", detail: "Cut" }] };
  const planned = reduce(EMPTY, [
    finished(item(1, reply("1. Cut"), { plan })),
    finished(item(2, prompt(), { round: 2 })),
  ]);
  expect(openPlan(planned)).toBe(plan);
  const carried = reduce(planned, [finished(item(3, prompt(plan.steps), { round: 3 }))]);
  expect(openPlan(carried)).toBeNull();
});

test("thinking joins across tool calls, which make one line before the closing reply", () => {
  const { parts } = arranged(
    reply("I will read it."),
    thinking("One."),
    read("done"),
    thinking("Two."),
    read("done"),
    thinking(""),
    reply("Done."),
  );
  expect(parts.map(({ type }) => type)).toEqual(["reply", "thinking", "trace", "reply"]);
  expect([parts[1].items.length, parts[2].tools.length]).toEqual([2, 2]);
});

test("an ending is no longer shown once the round has gone on", () => {
  expect(arranged(prompt(), ending("stopped")).ending.outcome).toBe("stopped");
  expect(arranged(prompt(), ending("stopped"), reply("More.")).ending).toBeNull();
});

test("only a reply that broke off is shown as unfinished", () => {
  const { parts } = arranged(
    { ...reply("Ha"), broken: true },
    { ...reply("Half."), broken: false },
  );
  expect(parts.map(({ unfinished }) => unfinished)).toEqual([true, false]);
});

const compaction = (how) => ({ type: "compaction", how });

test("any number of trims take no more than the line of the tool calls", () => {
  const work = [read("done"), compaction("trimmed")];
  expect(arranged(...work, ...work, ...work).parts).toMatchObject([
    { type: "trace", trimmed: true },
  ]);
});

test("a summary between rounds starts no round, and leaves the way to continue", () => {
  expect(reduce(EMPTY, [...ROUND, started(item(6, compaction("working")))]).live).toBeNull();
  expect(arranged(prompt(), ending("stopped"), compaction("summarised"))).toMatchObject({
    ending: { outcome: "stopped" },
    afterwards: [{ how: "summarised" }],
  });
});

test("a retry is shown until the model speaks again or the round ends", () => {
  const problem = { code: "rate_limited" };
  const retrying = { type: "retrying", session, attempt: 1, of: 4, wait_ms: 500, problem };
  const waiting = reduce(EMPTY, [...ROUND.slice(0, 2), retrying, turn(1)]);
  expect(waiting.live.retry).toMatchObject({ attempt: 1, problem });
  expect(reduce(waiting, [ROUND[2]]).live.retry).toBeUndefined();
  expect(reduce(waiting, [turn(2)]).live.retry).toBeUndefined();
  expect(reduce(waiting, [finished(item(2, ending("stopped")))]).live).toBeNull();
});

test("the retry of an Explore, which shows no words, is gone once it is answered", () => {
  const retrying = { type: "retrying", session, attempt: 1, of: 4, wait_ms: 500, problem: {} };
  const { live } = reduce(EMPTY, [...ROUND.slice(0, 2), retrying, { type: "retried", session }]);
  expect([live.turn, live.retry]).toEqual([1, undefined]);
});
