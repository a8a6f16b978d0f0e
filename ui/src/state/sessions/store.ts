// The workspace's sessions, and which one is shown. A session goes on working out of sight.

import { batch, computed, signal } from "@preact/signals";
import { request } from "../../engine/client";
import type { ItemView, Mode, SessionEntry, SessionEvent, SessionId } from "../../engine/protocol";
import { language } from "../../i18n";
import { report } from "../../parts/notices";
import { betweenKeys } from "../../parts/typing";
import { EMPTY, reduce, restore, type Transcript, type TranscriptEvent } from "./transcript";

export const sessions = signal<readonly SessionEntry[]>([]);
/** None for a new session, which the engine makes with the first prompt. */
export const shownSession = signal<SessionId | null>(null);
/** Counts the workspaces that have been opened, since an id means nothing outside its own. */
export const workspacesOpened = signal(0);
/** The mode of the next prompt. */
export const mode = signal<Mode>("edit");

const transcripts = signal<ReadonlyMap<SessionId | null, Transcript>>(new Map());
const transcriptOf = (id: SessionId | null): Transcript => transcripts.value.get(id) ?? EMPTY;

export const isWorking = (id: SessionId | null): boolean => transcriptOf(id).live !== null;
/** The sessions that are being summarised between rounds. */
export const compacting = signal<readonly (SessionId | null)[]>([]);
export const isOccupied = (id: SessionId | null): boolean =>
  isWorking(id) || compacting.value.includes(id);
export const occupied = computed(() => isOccupied(shownSession.value));
export const transcript = computed(() => transcriptOf(shownSession.value));
export const working = computed(() => isWorking(shownSession.value));
export const liveTurn = computed(() => transcript.value.live?.turn ?? null);

/** None unless the session has been loaded and still has that round. */
export function promptOf(id: SessionId, round: number): string | null {
  for (const { body } of transcriptOf(id).rounds.get(round)?.values() ?? []) {
    if (body.type === "prompt") return body.text;
  }
  return null;
}

function keep(id: SessionId, next: Transcript): void {
  transcripts.value = new Map(transcripts.value).set(id, next);
}

/** A pass makes thousands of items, and its round is copied and arranged at each catching up. */
const CATCH_UP_MS = 100;

const unheard = new Map<SessionId, TranscriptEvent[]>();
let frame: number | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function catchUp(): void {
  if (frame !== undefined) cancelAnimationFrame(frame);
  clearTimeout(timer);
  frame = undefined;
  timer = undefined;
  batch(() => {
    for (const [id, events] of unheard) keep(id, reduce(transcriptOf(id), events));
    unheard.clear();
  });
}

function catchUpBetweenKeys(): void {
  betweenKeys(catchUp);
}

/** A round's start and end are taken at once, its words by the frame, and the rest in batches. */
export function hearSessions(event: SessionEvent): void {
  if (event.type === "briefed") return;
  if (event.type === "listed") {
    sessions.value = event.sessions;
    return;
  }
  const events = unheard.get(event.session) ?? [];
  events.push(event);
  unheard.set(event.session, events);
  const ends = event.type === "item_finished" && event.item.body.type === "ending";
  if (ends || !isWorking(event.session)) catchUp();
  else if (event.type === "item_delta") frame ??= requestAnimationFrame(catchUpBetweenKeys);
  else timer ??= setTimeout(catchUpBetweenKeys, CATCH_UP_MS);
}

const loaded = new Set<SessionId>();

async function load(id: SessionId): Promise<ItemView[]> {
  loaded.add(id);
  const items = await request({ area: "session", type: "open", session: id });
  keep(id, restore(transcriptOf(id), id, items));
  return items;
}

/** Fetches a session's conversation without showing it, if it still exists. */
export async function loadOnce(id: SessionId): Promise<void> {
  if (loaded.has(id) || !sessions.value.some((entry) => entry.id === id)) return;
  await load(id);
  // The engine comes back to the session that was opened last, and that must be the shown one.
  if (shownSession.value !== null) await load(shownSession.value);
}

export function resetSessions(list: readonly SessionEntry[]): void {
  workspacesOpened.value += 1;
  unheard.clear();
  loaded.clear();
  transcripts.value = new Map();
  sessions.value = list;
  shownSession.value = null;
}

export async function showSession(id: SessionId | null): Promise<void> {
  shownSession.value = id;
  if (id === null) return;
  try {
    const items = await load(id);
    const prompt = items.map(({ body }) => body).findLast((body) => body.type === "prompt");
    if (prompt && shownSession.value === id) mode.value = prompt.mode;
  } catch (problem) {
    report(problem);
  }
}

export async function renameSession(id: SessionId, title: string): Promise<void> {
  await request({ area: "session", type: "rename", session: id, title });
}

export async function exportSession(id: SessionId): Promise<void> {
  const title = sessions.value.find((entry) => entry.id === id)?.title ?? "";
  const name = title.replace(/[\\/:*?"<>|]+/g, " ").trim();
  const path = await request({ area: "shell", type: "pick_save_path", name, extension: "md" });
  if (path === null) return;
  const chinese = language.value === "zh";
  await request({ area: "session", type: "export", session: id, path, chinese });
}

export async function deleteSession(id: SessionId): Promise<void> {
  await request({ area: "session", type: "delete", session: id });
  forgetRounds(id, 1);
}

/** Follows the engine in removing a round and all after it. With round 1 the session goes too. */
export function forgetRounds(id: SessionId, first: number): void {
  const rounds = [...transcriptOf(id).rounds].filter(([round]) => round < first);
  batch(() => {
    if (first === 1 && shownSession.value === id) shownSession.value = null;
    keep(id, { rounds: new Map(rounds), live: null });
  });
}
