// Lets Escape close something that is open, wherever the focus is, before it can stop a round.

import { useLayoutEffect } from "preact/hooks";
import { belongsToInputMethod } from "./ime";

export function useEscape(open: boolean, close: () => void): void {
  useLayoutEffect(() => {
    if (!open) return;
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "Escape" || event.defaultPrevented || belongsToInputMethod(event)) return;
      event.preventDefault();
      close();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  });
}
