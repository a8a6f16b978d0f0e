// Dragging a draft or a folder into another folder.

import { computed, signal } from "@preact/signals";
import { move } from "./actions";
import { canMove } from "./tree";

/** In px. A hand that moves less than this is clicking. */
const SLACK = 6;

export const dragged = signal<{ path: string; x: number; y: number; into: string | null } | null>(
  null,
);

/** The folder that a drop would move to. */
export const dropFolder = computed(() => dragged.value?.into ?? null);

/** Whatever can be dropped on names its folder in `data-into`. */
export function watchDrag(press: PointerEvent, path: string): void {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };

  function follow({ clientX: x, clientY: y }: PointerEvent): void {
    if (!dragged.value && Math.hypot(x - press.clientX, y - press.clientY) < SLACK) return;
    const into = document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-into]")?.dataset.into;
    dragged.value = { path, x, y, into: into !== undefined && canMove(path, into) ? into : null };
  }

  function end(): void {
    listening.abort();
    dragged.value = null;
  }

  function drop(): void {
    if (dropFolder.value !== null) void move(path, dropFolder.value);
    end();
  }

  function giveUp(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    event.preventDefault();
    end();
  }

  window.addEventListener("pointermove", follow, options);
  window.addEventListener("pointerup", drop, options);
  window.addEventListener("pointercancel", end, options);
  window.addEventListener("keydown", giveUp, options);
}
