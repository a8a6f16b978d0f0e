// Puts a round's items in the order in which the writer reads them.

import type { Body, ItemView, Outcome, ToolUse } from "../engine/protocol";
import type { RoundItems } from "./transcript";

export type Prompt = Extract<Body, { type: "prompt" }>;

/** Thinking that only tool calls interrupt reads as one passage. */
export type Passage =
  | { type: "thinking"; id: number; items: ItemView[] }
  | { type: "reply"; id: number; item: ItemView; unfinished: boolean }
  | { type: "trace"; id: "trace"; tools: (ToolUse & { id: number })[] };

export interface Arranged {
  prompt: Prompt | null;
  passages: Passage[];
  /** None once Continue or Retry has added to the round. */
  ending: Outcome | null;
  /** The paths of the drafts in which it made suggestions. */
  edited: Set<string>;
}

/**
 * A turn keeps its number until its reply is whole. So a reply broke off if the round then ended
 * short of that turn, or if the turn began to speak again and no call accounts for the break.
 */
function brokeOff(reply: ItemView, next: ItemView | undefined, calling: Set<number>): boolean {
  if (next?.body.type === "ending") return next.turn < reply.turn;
  return next?.turn === reply.turn && !calling.has(reply.turn);
}

/**
 * All tool calls make one passage, after the work and before the closing reply. `retried` is the
 * turn that is being tried again and has said nothing new yet.
 */
export function arrange(items: RoundItems, retried: number | null): Arranged {
  const round: Arranged = { prompt: null, passages: [], ending: null, edited: new Set() };
  const ordered = [...items.values()].sort((a, b) => a.id - b.id);
  const calling = new Set(ordered.flatMap(({ body, turn }) => (body.type === "tool" ? turn : [])));
  const tools: (ToolUse & { id: number })[] = [];
  let workEnds = 0;

  for (const [place, item] of ordered.entries()) {
    const { id, body } = item;
    round.ending = body.type === "ending" ? body : null;
    if (body.type === "prompt") {
      round.prompt = body;
    } else if (body.type === "tool") {
      tools.push({ ...body, id });
      if (body.suggestions.length > 0) round.edited.add(body.target);
      workEnds = round.passages.length;
    } else if (body.type === "reply" && item.blocks.length > 0) {
      const unfinished = item.turn === retried || brokeOff(item, ordered[place + 1], calling);
      round.passages.push({ type: "reply", id, item, unfinished });
    } else if (body.type === "thinking" && item.blocks.length > 0) {
      const last = round.passages.at(-1);
      if (last?.type === "thinking") last.items.push(item);
      else round.passages.push({ type: "thinking", id, items: [item] });
      workEnds = round.passages.length;
    }
  }
  if (tools.length > 0) round.passages.splice(workEnds, 0, { type: "trace", id: "trace", tools });
  return round;
}
