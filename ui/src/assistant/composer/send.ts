// Sending what is in the box: a prompt for the model, or the commands that the engine finds in it.

import { computed, signal } from "@preact/signals";
import { request } from "../../engine/client";
import type { ParsedPrompt } from "../../engine/protocol";
import { setter } from "../../parts/signals";
import { attached } from "../../state/sessions/attachments";
import { submit, typed } from "../../state/sessions/compose";
import { openPass } from "../../state/sessions/pass";
import { compact, refusal } from "../../state/sessions/rounds";
import { mode, showSession } from "../../state/sessions/store";

const queried = signal<{ prompt: string; names: string[] } | null>(null);

/** The names that held back the prompt in the box. Sending it again, unchanged, sends it. */
export const unknownNames = computed(() =>
  queried.value?.prompt === typed.value ? queried.value.names : [],
);

let sending: Promise<void> | null = null;

/** A second Enter waits until the first has been answered, and sends whatever is left then. */
export async function sendTyped(): Promise<void> {
  const seen = queried.value;
  while (sending) await sending;
  sending = send(seen?.prompt)
    .catch(setter(refusal))
    .finally(() => {
      sending = null;
    });
  await sending;
}

/** The words leave the box only once they are taken. Any typed meanwhile stay. */
async function send(confirmed: string | undefined): Promise<void> {
  const sent = typed.value;
  if (!sent.trim()) return;
  const parsed = await request({ area: "session", type: "parse", prompt: sent.trim() });
  refusal.value = null;
  if (parsed.unknown_names.length > 0 && sent !== confirmed) {
    queried.value = { prompt: sent, names: parsed.unknown_names };
    return;
  }
  queried.value = null;
  const taken = await act(parsed);
  if (taken && typed.value.startsWith(sent)) typed.value = typed.value.slice(sent.length);
}

/** Resolves to whether the words have been dealt with. */
async function act({ commands, words }: ParsedPrompt): Promise<boolean> {
  if (commands.includes("compact")) return compact();
  if (commands.includes("new")) await showSession(null);
  if (commands.includes("plan")) mode.value = "plan";
  if (!commands.includes("pass")) return !words || submit(words, attached.value);
  openPass(words);
  return true;
}
