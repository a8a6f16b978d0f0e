// Lets Escape close something that is open, before it can stop a round.

import { useLayoutEffect } from "preact/hooks";
import { belongsToInputMethod } from "./ime";

/** A listener for keys, which takes an Escape that nothing else has taken. */
export function onEscape(close: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key !== "Escape" || event.defaultPrevented || belongsToInputMethod(event)) return;
    event.preventDefault();
    close();
  };
}

/** For a dialog, which the browser would close even on an input method's Escape. */
export function onEscapeInDialog(close: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    if (!belongsToInputMethod(event)) close();
  };
}

/** Wherever the focus is. */
export function useEscape(open: boolean, close: () => void): void {
  useLayoutEffect(() => {
    if (!open) return;
    const listener = onEscape(close);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  });
}
