// Prompts that were sent during a round. Each goes when the round before it has completed, with
// the mode, draft, selection and files that it was written with.

import { signal } from "@preact/signals";
import { listen, request } from "../../engine/client";
import type { DraftId, Mode, Selection, SessionId } from "../../engine/protocol";
import { flushTyping } from "../drafts/store";
import { preferences } from "../settings";
import { type Attached, contentsOf } from "./attachments";
import { carried } from "./range";
import { isOccupied, sessions } from "./store";

interface Written {
  session: SessionId;
  prompt: string;
  mode: Mode;
  draft: DraftId | null;
  /** It follows the changes to its draft, and is empty once its words are gone. */
  selection: (Selection & { opening: string }) | null;
  files: readonly Attached[];
}

export interface Queued extends Written {
  id: number;
  /** One that is held goes only when the writer says so. */
  state: "waiting" | "held" | "sending";
  editing: boolean;
  /** Why the engine refused it. */
  problem: unknown;
}

export const queue = signal<readonly Queued[]>([]);
let lastId = 0;

export const isLost = ({ selection }: Queued): boolean =>
  selection !== null && selection.from >= selection.to;

const find = (id: number): Queued | undefined => queue.value.find((queued) => queued.id === id);

function change(id: number, changes: Partial<Queued>): void {
  queue.value = queue.value.map((queued) =>
    queued.id === id ? { ...queued, ...changes } : queued,
  );
}

export function enqueue(written: Written, state: "waiting" | "held"): void {
  queue.value = [
    ...queue.value,
    { ...written, id: ++lastId, state, editing: false, problem: null },
  ];
}

export function amend(id: number, changes: Partial<Queued>): void {
  change(id, changes);
  const queued = find(id);
  if (!queued || queued.editing) return;
  if (queued.prompt.trim() || queued.files.length > 0) advance(queued.session);
  else drop(id);
}

export function release(id: number): void {
  amend(id, { state: "waiting", problem: null });
}

export function drop(id: number): void {
  const session = find(id)?.session;
  queue.value = queue.value.filter((queued) => queued.id !== id);
  if (session !== undefined) advance(session);
}

/** What was written to follow a round may not suit one that was cut short. */
export function hold(session: SessionId): void {
  for (const queued of queue.value) {
    if (queued.session === session && queued.state === "waiting")
      change(queued.id, { state: "held" });
  }
}

export function advance(session: SessionId): void {
  const own = queue.value.filter((queued) => queued.session === session);
  if (isOccupied(session) || own.some(({ state }) => state === "sending")) return;
  sendNext(session);
}

function sendNext(session: SessionId): void {
  const next = queue.value.find((it) => it.session === session && it.state === "waiting");
  if (next && !next.editing) void send(next);
}

async function send({ id, session, prompt, mode, draft, files }: Queued): Promise<void> {
  change(id, { state: "sending" });
  try {
    const attachments = await contentsOf(files);
    await flushTyping();
    const now = find(id);
    if (!now) return;
    if (isLost(now)) return refuse(now, null);
    await request({
      area: "session",
      type: "ask",
      session,
      prompt: prompt.trim(),
      mode,
      tier: preferences.value.tier,
      draft,
      selection: now.selection && { from: now.selection.from, to: now.selection.to },
      plan: [],
      attachments,
      manuscript: null,
    });
    queue.value = queue.value.filter((queued) => queued.id !== id);
  } catch (problem) {
    refuse({ id, session }, problem);
  }
}

function refuse({ id, session }: Pick<Queued, "id" | "session">, problem: unknown): void {
  change(id, { state: "held", problem });
  hold(session);
}

/** Removes the prompts whose session is gone, so that they can go back to the box. */
export function takeOrphans(): Queued[] {
  const known = sessions.value.map(({ id }) => id);
  const isAtHome = (queued: Queued): boolean => known.includes(queued.session);
  const orphans = queue.peek().filter((queued) => !isAtHome(queued));
  if (orphans.length > 0) queue.value = queue.peek().filter(isAtHome);
  return orphans;
}

listen("session", (event) => {
  if (event.type !== "item_finished" || event.item.body.type !== "ending") return;
  if (event.item.body.outcome === "completed") sendNext(event.session);
  else hold(event.session);
});

listen("draft", (event) => {
  if (event.type !== "updated") return;
  for (const { id, draft, selection } of queue.value) {
    if (!selection || draft !== event.draft) continue;
    change(id, { selection: { ...selection, ...carried(selection, event.update.splices) } });
  }
});
