// Starting, resuming and stopping the rounds of the shown session.

import { computed, signal } from "@preact/signals";
import { clearSelection, openDraftId, settle } from "../desk";
import { request } from "../engine/client";
import type { Ask, PlanStep, SessionId } from "../engine/protocol";
import { t } from "../i18n";
import { report } from "../parts/notices";
import { preferences } from "../settings/store";
import { mode, shown, working } from "./store";

/** A round that has been asked for, and that the engine has not yet taken. */
const starting = signal<{ stopped: boolean } | null>(null);

export const busy = computed(() => starting.value !== null || working.value);
/** Why the last round did not start. */
export const refusal = signal<unknown>(null);

async function begin(send: () => Promise<SessionId>): Promise<boolean> {
  if (busy.value) return false;
  const attempt = { stopped: false };
  starting.value = attempt;
  refusal.value = null;
  try {
    const session = await send();
    if (attempt.stopped) halt(session);
    return true;
  } catch (problem) {
    refusal.value = problem;
    return false;
  } finally {
    starting.value = null;
  }
}

function askFor(what: Pick<Ask, "prompt" | "mode" | "plan">): Promise<boolean> {
  const session = shown.value;
  return begin(async () => {
    const selection = await settle();
    const id = await request({
      area: "session",
      type: "ask",
      session,
      tier: preferences.value.tier,
      draft: openDraftId.value,
      selection,
      ...what,
    });
    if (shown.value === session) shown.value = id;
    if (selection) clearSelection();
    return id;
  });
}

/** Resolves to whether the engine took the prompt. */
export function ask(prompt: string): Promise<boolean> {
  return askFor({ prompt, mode: mode.value, plan: [] });
}

export async function carryOut(plan: PlanStep[]): Promise<void> {
  if (await askFor({ prompt: t("plan.carry_out"), mode: "edit", plan })) mode.value = "edit";
}

export async function resume(): Promise<void> {
  const session = shown.value;
  if (session === null) return;
  await begin(async () => {
    await settle();
    await request({ area: "session", type: "resume", session, tier: preferences.value.tier });
    return session;
  });
}

function halt(session: SessionId): void {
  request({ area: "session", type: "stop", session }).catch(report);
}

export function stop(): void {
  if (starting.value) starting.value.stopped = true;
  else if (shown.value !== null && working.value) halt(shown.value);
}
