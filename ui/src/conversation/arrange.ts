// Puts a round's items in the order in which the writer reads them.

import type { Body, ItemView, Outcome, ToolUse } from "../engine/protocol";
import type { RoundItems } from "./transcript";

/** Thinking that only tool calls interrupt reads as one passage. */
export type Passage =
  | { type: "thinking"; id: number; items: ItemView[] }
  | { type: "reply"; id: number; item: ItemView }
  | { type: "trace"; id: "trace"; tools: (ToolUse & { id: number })[] };

export interface Arranged {
  prompt: Extract<Body, { type: "prompt" }> | null;
  passages: Passage[];
  /** None once Continue or Retry has added to the round. */
  ending: Outcome | null;
}

/** All tool calls make one passage, after the work and before the closing reply. */
export function arrange(items: RoundItems): Arranged {
  const round: Arranged = { prompt: null, passages: [], ending: null };
  const tools: (ToolUse & { id: number })[] = [];
  let workEnds = 0;

  for (const item of [...items.values()].sort((a, b) => a.id - b.id)) {
    const { id, body } = item;
    round.ending = body.type === "ending" ? body : null;
    if (body.type === "prompt") {
      round.prompt = body;
    } else if (body.type === "tool") {
      tools.push({ ...body, id });
      workEnds = round.passages.length;
    } else if (body.type === "reply" && item.blocks.length > 0) {
      round.passages.push({ type: "reply", id, item });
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
