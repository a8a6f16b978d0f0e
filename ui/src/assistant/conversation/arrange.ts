// Puts a round's items in the order in which the writer reads them.

import type { Body, Compaction, ItemView, Outcome, ToolUse } from "../../engine/protocol";
import type { RoundItems } from "../../state/sessions/transcript";

export type Prompt = Extract<Body, { type: "prompt" }>;
export type Section = Extract<Body, { type: "section" }> & { blocks: string[] };
export type Call = ToolUse & { id: number };

export interface Pass {
  total: number;
  done: Section[];
}

/** Thinking that only tool calls interrupt reads as one part. */
export type RoundPart =
  | { type: "thinking"; id: number; items: ItemView[] }
  | { type: "reply"; id: number; item: ItemView; unfinished: boolean }
  | { type: "brief"; id: number; before: string; after: string }
  // Its blocks are the summary, if there is one.
  | { type: "compaction"; id: number; how: Compaction["how"]; blocks: string[] }
  | { type: "trace"; id: "trace"; tools: Call[]; trimmed: boolean };

export interface ArrangedRound {
  prompt: Prompt | null;
  pass: Pass | null;
  parts: RoundPart[];
  /** None once Continue or Retry has added to the round. */
  ending: Outcome | null;
  /** The compactions that the writer asked for since that ending. */
  afterwards: RoundPart[];
  /** It made suggestions. */
  edited: boolean;
}

/** All tool calls, and any trims between them, make one part before the closing reply. */
export function arrange(items: RoundItems): ArrangedRound {
  const round: ArrangedRound = {
    prompt: null,
    pass: null,
    parts: [],
    ending: null,
    afterwards: [],
    edited: false,
  };
  const { parts, afterwards } = round;
  const tools: Call[] = [];
  let trimmed = false;
  let workEnds = 0;

  for (const item of [...items.values()].sort((a, b) => a.id - b.id)) {
    const { id, body, blocks } = item;
    if (body.type === "compaction") {
      const part: RoundPart = { type: "compaction", id, how: body.how, blocks };
      if (round.ending) afterwards.push(part);
      else if (body.how === "trimmed") trimmed = true;
      else if (body.how !== "abandoned") parts.push(part);
      continue;
    }
    parts.push(...afterwards.splice(0));
    round.ending = body.type === "ending" ? body : null;
    if (body.type === "prompt") {
      round.prompt = body;
    } else if (body.type === "pass") {
      round.pass = { total: body.sections, done: [] };
    } else if (body.type === "section") {
      round.pass?.done.push({ ...body, blocks });
    } else if (body.type === "brief") {
      parts.push({ ...body, id });
    } else if (body.type === "tool") {
      tools.push({ ...body, id });
      if (body.suggestions.length > 0) round.edited = true;
      workEnds = parts.length;
    } else if (body.type === "reply" && blocks.length > 0) {
      parts.push({ type: "reply", id, item, unfinished: body.broken });
    } else if (body.type === "thinking" && blocks.length > 0) {
      const last = parts.at(-1);
      if (last?.type === "thinking") last.items.push(item);
      else parts.push({ type: "thinking", id, items: [item] });
      workEnds = parts.length;
    }
  }
  if (tools.length > 0 || trimmed) {
    parts.splice(workEnds, 0, { type: "trace", id: "trace", tools, trimmed });
  }
  return round;
}
