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

listen("session", (event) => {
  if (event.type !== "briefed" || event.session !== shown.peek()) return;
  latest++;
  brief.value = event.brief;
});
