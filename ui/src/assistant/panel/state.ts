// What the right column shows. History takes the conversation's place while it is open.

import { signal } from "@preact/signals";
import { focusMode } from "../../desk";

export const panelOpen = signal(true);
export const historyOpen = signal(false);
/** The list of sessions is in the conversation's place. */
export const listing = signal(false);

export function showConversation(): void {
  focusMode.value = false;
  historyOpen.value = false;
  panelOpen.value = true;
}
