// Proofreading the open draft: starting and stopping, how far it is, and what came of it.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { listen, request } from "../engine/client";
import type { DraftId } from "../engine/protocol";
import { language } from "../i18n";
import { report } from "../parts/notices";
import { focusPage, shownDraft, showSuggestion } from "./drafts/store";
import { reviewOf } from "./review/field";

type Check = { readonly draft: DraftId } & (
  | { readonly type: "running"; readonly share: number }
  | { readonly type: "finished"; readonly found: number; readonly stopped: boolean }
);

/** A result is said for this long. */
const SAID_MS = 8000;

export const check = signal<Check | null>(null);
export const checking: ReadonlySignal<boolean> = computed(() => check.value?.type === "running");

/** Checks that have yet to finish. Starting one stops another, whose result is then no news. */
let unfinished = 0;

export async function proofread(): Promise<void> {
  const draft = shownDraft.peek();
  if (!draft) return;
  check.value = { type: "running", draft: draft.id, share: 0 };
  unfinished++;
  try {
    await draft.replica.flush();
    const chinese = language.peek() === "zh";
    await request({ area: "proofread", type: "start", draft: draft.id, chinese });
  } catch (problem) {
    if (--unfinished === 0) check.value = null;
    report(problem);
  }
}

export function stopProofreading(): Promise<void> {
  return request({ area: "proofread", type: "stop" }).catch(report);
}

/** Goes to the first finding, unless the writer has gone back to typing somewhere. */
function present(id: DraftId): void {
  const draft = shownDraft.peek();
  const busy = document.activeElement?.closest("input, textarea, .cm-editor, dialog");
  if (draft?.id !== id || busy) return;
  draft.replica.sync();
  const { pending } = reviewOf(draft.replica.state);
  const first = pending.members.find(({ origin }) => origin.type === "proofreader");
  if (first) showSuggestion(first.id);
  else focusPage();
}

listen("proofread", (event) => {
  const { draft } = event;
  if (event.type === "progress") {
    const share = event.done / Math.max(event.total, 1);
    if (unfinished === 1) check.value = { type: "running", draft, share };
    return;
  }
  if (event.problem) report(event.problem);
  unfinished = Math.max(0, unfinished - 1);
  if (unfinished) return;
  const result = { type: "finished", draft, found: event.found, stopped: event.stopped } as const;
  check.value = event.problem ? null : result;
  present(draft);
  setTimeout(() => {
    if (check.peek() === result) check.value = null;
  }, SAID_MS);
});
