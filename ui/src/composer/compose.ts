// The words in the input box, and the way for other parts of the window to hand it a prompt.

import { signal } from "@preact/signals";
import { createRef } from "preact";
import { showConversation } from "../panel/state";
import { ask } from "../sessions/rounds";

/** Kept outside the component, so unsent words outlast a change of session or workspace. */
export const typed = signal("");
export const box = createRef<HTMLTextAreaElement>();

export function focusComposer(): void {
  box.current?.focus();
}

/**
 * Sends a prompt, or puts it in the box after anything that is there. One that cannot be sent
 * now goes to the box too.
 */
export async function compose(prompt: string, send: boolean): Promise<void> {
  showConversation();
  if (send && (await ask(prompt))) return;
  typed.value = typed.value.trim() ? `${typed.value}\n${prompt}` : prompt;
  // A panel that was hidden cannot take the focus until it is drawn.
  requestAnimationFrame(focusComposer);
}

/** The words leave the box only once the engine has them. Any typed meanwhile stay. */
export async function sendTyped(): Promise<void> {
  const sent = typed.value;
  if (!sent.trim() || !(await ask(sent.trim()))) return;
  if (typed.value.startsWith(sent)) typed.value = typed.value.slice(sent.length);
}
