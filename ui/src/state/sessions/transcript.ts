// One session's conversation as data, and the one reducer that builds it, live and on reload.

import type { ItemView, ModelError, Plan, SessionEvent, SessionId } from "../../engine/protocol";

export type TranscriptEvent = Exclude<SessionEvent, { type: "listed" | "briefed" }>;

/** A round's items by id. An untouched round stays the same object, and so is not redrawn. */
export type RoundItems = ReadonlyMap<number, ItemView>;

export interface Retry {
  attempt: number;
  of: number;
  /** When the request is sent again, in milliseconds since the Unix epoch. */
  due: number;
  problem: ModelError;
}

export interface Live {
  round: number;
  turn: number;
  /** The thinking or reply that is still arriving. */
  open: number | null;
  /** From a failed request until the model speaks again. */
  retry?: Retry;
}

export interface Transcript {
  /** By round number, in order. */
  rounds: ReadonlyMap<number, RoundItems>;
  live: Live | null;
}

export const EMPTY: Transcript = { rounds: new Map(), live: null };

function liveAfter(live: Live | null, event: TranscriptEvent): Live | null {
  if (event.type === "turn_started") {
    const { round, turn } = event;
    return live?.retry && live.turn === turn ? live : { round, turn, open: null };
  }
  if (event.type === "retrying") {
    const { attempt, of, wait_ms, problem } = event;
    return live && { ...live, retry: { attempt, of, due: Date.now() + wait_ms, problem } };
  }
  if (event.type === "retried") return live && { ...live, retry: undefined };
  if (event.type === "item_delta") return live;
  const { id, round, turn, body } = event.item;
  if (body.type === "prompt") return { round, turn: 1, open: null };
  if (body.type === "ending") return null;
  // The writer can ask for one between rounds, and no ending follows that.
  if (body.type === "compaction") return live;
  if (event.type === "item_started") return { round, turn, open: body.type === "tool" ? null : id };
  return live?.open === id ? { ...live, open: null } : live;
}

/** Takes many events at once, so that a round is copied once however many of them touch it. */
export function reduce(transcript: Transcript, events: readonly TranscriptEvent[]): Transcript {
  let { live } = transcript;
  const copies = new Map<number, Map<number, ItemView>>();
  const itemsOf = (round: number): Map<number, ItemView> => {
    const items = copies.get(round) ?? new Map(transcript.rounds.get(round));
    copies.set(round, items);
    return items;
  };

  for (const event of events) {
    live = liveAfter(live, event);
    if ("item" in event) itemsOf(event.item.round).set(event.item.id, event.item);
    if (event.type !== "item_delta" || !live) continue;
    const items = itemsOf(live.round);
    const item = items.get(event.id);
    if (!item || !("text" in item.body)) continue;
    items.set(item.id, {
      ...item,
      body: { ...item.body, text: item.body.text + event.text },
      blocks: [...item.blocks.slice(0, event.first_block), ...event.blocks],
    });
  }
  const rounds = [...transcript.rounds, ...copies].sort(([a], [b]) => a - b);
  return { rounds: new Map(rounds), live };
}

/** Adds the stored items that were not heard live. They cannot say whether a round is running. */
export function restore(transcript: Transcript, session: SessionId, items: ItemView[]): Transcript {
  const events = items
    .filter((item) => !transcript.rounds.get(item.round)?.has(item.id))
    .map((item): TranscriptEvent => ({ type: "item_finished", session, item }));
  return { ...reduce(transcript, events), live: transcript.live };
}

export function lastRound(transcript: Transcript): number {
  return [...transcript.rounds.keys()].at(-1) ?? 0;
}

/** The newest plan, unless the writer has since had one carried out. */
export function openPlan(transcript: Transcript): Plan | null {
  for (const items of [...transcript.rounds.values()].reverse()) {
    for (const { plan, body } of [...items.values()].reverse()) {
      if (plan) return plan;
      if (body.type === "prompt" && body.plan.length > 0) return null;
    }
  }
  return null;
}
