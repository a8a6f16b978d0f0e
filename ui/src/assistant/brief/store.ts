// The brief of the shown session or, before its first prompt, the one that it would start from.

import { computed, signal } from "@preact/signals";
import { listen, request } from "../../engine/client";
import type { Brief, DraftId, SessionId } from "../../engine/protocol";
import { report } from "../../parts/notices";
import { Sequence } from "../../parts/tasks";
import { openDraftId } from "../../state/drafts/store";
import { shownSession } from "../../state/sessions/store";

export interface BriefSource {
  session: SessionId | null;
  draft: DraftId | null;
}

export const briefSource = computed(
  (): BriefSource => ({
    session: shownSession.value,
    draft: shownSession.value === null ? openDraftId.value : null,
  }),
);
/** None until the engine has answered. */
export const brief = signal<Brief | null>(null);
export const briefView = signal<"line" | "parts" | "text">("line");

/** Counts answers and events, so that a slow answer cannot overtake a later one. */
let latest = 0;

export async function loadBrief(): Promise<void> {
  const turn = ++latest;
  try {
    const loaded = await request({ area: "session", type: "brief", ...briefSource.peek() });
    if (turn === latest) brief.value = loaded;
  } catch (problem) {
    if (turn === latest) report(problem);
  }
}

interface Typed {
  readonly of: BriefSource;
  readonly text: string;
  /** The last of these words that the engine had. It keeps what the model has changed since. */
  readonly base: { text: string };
}

/** What is in the editor, until the engine has it. */
export const unsaved = signal<Typed | null>(null);
let written: Typed | null = null;
const saving = new Sequence();

export function typeBrief(of: BriefSource, text: string): void {
  const base = unsaved.peek()?.base ?? { text: brief.peek()?.text ?? "" };
  unsaved.value = { of, text, base };
}

async function write(typed: Typed | null): Promise<void> {
  if (!typed || typed === written) return;
  const { of, text, base } = typed;
  await request({ area: "session", type: "set_brief", ...of, text, base: base.text });
  written = typed;
  base.text = text;
  await loadBrief();
  if (unsaved.peek() === typed) unsaved.value = null;
}

/** Resolves once the engine has what was typed, also when that was already under way. */
export function saveBrief(): Promise<void> {
  const typed = unsaved.peek();
  return saving.run(() => write(typed));
}

/** The next editor may be another session's, so it does not start from these words. */
export function leaveBrief(): void {
  saveBrief().catch(report);
  unsaved.value = null;
}

listen("session", (event) => {
  if (event.type !== "briefed" || event.session !== shownSession.peek()) return;
  latest++;
  brief.value = event.brief;
});
