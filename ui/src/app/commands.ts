// Quitting, and the keys that work anywhere in the window.

import { settle } from "../desk";
import { request } from "../engine/client";
import { belongsToInputMethod } from "../parts/ime";
import { report } from "../parts/notices";
import { stop } from "../sessions/rounds";
import { openSettings } from "../settings/store";
import { openFolder } from "./workspace";

/** If the last words cannot be saved, the window stays and says why. */
export async function quit(): Promise<void> {
  try {
    await settle();
    await request({ area: "shell", type: "quit" });
  } catch (problem) {
    report(problem);
  }
}

const WITH_MOD: Record<string, () => void> = {
  q: quit,
  o: openFolder,
  ",": openSettings,
};

function commandFor(event: KeyboardEvent): (() => void) | undefined {
  if (event.key === "Escape") return stop;
  const mod = navigator.platform.startsWith("Mac") ? event.metaKey : event.ctrlKey;
  return mod && !event.altKey && !event.shiftKey ? WITH_MOD[event.key.toLowerCase()] : undefined;
}

/** A part that takes a key for itself says so with `preventDefault`. */
export function watchKeys(): void {
  window.addEventListener("keydown", (event) => {
    const command = commandFor(event);
    if (!command || event.defaultPrevented || event.repeat || belongsToInputMethod(event)) return;
    event.preventDefault();
    command();
  });
}
