// The instruction for a whole-manuscript pass, while the writer is setting it up.

import { signal } from "@preact/signals";
import { showConversation } from "../panes";

export const passOpen = signal(false);
/** It outlasts the sheet, so closing that loses no words. */
export const instruction = signal("");

export function openPass(words = ""): void {
  if (words) instruction.value = words;
  showConversation();
  passOpen.value = true;
}
