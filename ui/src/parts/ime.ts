// The one guard that tells a key meant for an input method from a key meant for Burnish.

/** The key code of any key that passed through an input method. */
const PROCESSED = 229;
/** WebKit ends a composition first, and reports the key that ended it within this many ms. */
const ECHO = 100;

let endedAt: number | null = null;
let echo: KeyboardEvent | null = null;

function onCompositionEnd(event: CompositionEvent): void {
  endedAt = event.timeStamp;
}

// Decided here, once, so that every handler that the key reaches gets the same answer. The code
// alone is not enough: on macOS an ordinary Enter can carry it while an input method is on.
function onKeyDown(event: KeyboardEvent): void {
  const follows = endedAt !== null && event.timeStamp - endedAt < ECHO;
  echo = follows && event.keyCode === PROCESSED ? event : null;
  endedAt = null;
}

window.addEventListener("compositionend", onCompositionEnd, { capture: true });
window.addEventListener("keydown", onKeyDown, { capture: true });

/** True for a key that picks, confirms or cancels a candidate. Such a key must do nothing else. */
export function belongsToInputMethod(event: KeyboardEvent): boolean {
  return event.isComposing || event === echo;
}
