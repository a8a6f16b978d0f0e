// Keeps work that can wait out of the way of the writer's keys. The best time for it is just after
// a key has been drawn, when the next is furthest off.

/** With no key for this long, the writer is not typing. */
const PAUSE_MS = 250;
/** A painted frame has yet to pass through two other processes, which need the processor for it. */
const TO_SCREEN_MS = 12;

const due = new Set<() => void>();
let pause: ReturnType<typeof setTimeout> | undefined;

function runDue(): void {
  for (const work of due) {
    due.delete(work);
    work();
  }
}

function onKey(): void {
  clearTimeout(pause);
  pause = setTimeout(() => {
    pause = undefined;
    runDue();
  }, PAUSE_MS);
  // A frame's callbacks come before its painting, and a timer that they set comes after.
  requestAnimationFrame(() => setTimeout(runDue, TO_SCREEN_MS));
}

export function watchTyping(): void {
  document.addEventListener("keydown", onKey, { capture: true });
}

/** Runs `work` now, or if the writer is typing, once after the next key is drawn or at a pause. */
export function betweenKeys(work: () => void): void {
  if (pause === undefined) work();
  else due.add(work);
}
