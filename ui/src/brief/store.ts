// The brief of the shown session or, before its first prompt, the one that it would start from.

import { computed, signal } from "@preact/signals";
import { openDraftId } from "../desk";
import { listen, request } from "../engine/client";
import type { Brief, DraftId, SessionId } from "../engine/protocol";
import { report } from "../parts/notices";
import { shown } from "../sessions/store";

export interface Owner {
  session: SessionId | null;
  draft: DraftId | null;
}

export const owner = computed(
  (): Owner => ({ session: shown.value, draft: shown.value === null ? openDraftId.value : null }),
);
/** None until the engine has answered. */
export const brief = signal<Brief | null>(null);
export const briefView = signal<"line" | "parts" | "text">("line");

/** Counts answers and events, so that a slow answer cannot overtake a later one. */
let latest = 0;

export async function loadBrief(): Promise<void> {
  const turn = ++latest;
  try {
    const loaded = await request({ area: "session", type: "brief", ...owner.peek() });
    if (turn === latest) brief.value = loaded;
  } catch (problem) {
    if (turn === latest) report(problem);
  }
}

export async function setBrief(of: Owner, text: string): Promise<void> {
  await request({ area: "session", type: "set_brief", ...of, text });
  await loadBrief();
}

interface Typed {
  readonly of: Owner;
  readonly text: string;
}

/** What is in the editor, until the engine has it. */
export const unsaved = signal<Typed | null>(null);
let saving: Promise<void> | null = null;

export function typeBrief(of: Owner, text: string): void {
  unsaved.value = { of, text };
  saving = null;
}

async function write(typed: Typed): Promise<void> {
  try {
    await setBrief(typed.of, typed.text);
  } catch (problem) {
    saving = null;
    throw problem;
  }
  if (unsaved.peek() === typed) unsaved.value = null;
}

/** Resolves once the engine has what was typed, also when that was already under way. */
export async function saveBrief(): Promise<void> {
  const typed = unsaved.peek();
  if (typed) saving ??= write(typed);
  await saving;
}

/** The next editor may be another session's, so it does not start from these words. */
export function leaveBrief(): void {
  saveBrief().catch(report);
  unsaved.value = null;
}

listen("session", (event) => {
  if (event.type !== "briefed" || event.session !== shown.peek()) return;
  latest++;
  brief.value = event.brief;
});
