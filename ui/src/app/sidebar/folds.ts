// Which folders are folded.

import { signal } from "@preact/signals";
import { isWithin } from "../../parts/paths";

export const folded = signal<ReadonlySet<string>>(new Set());

export function toggleFold(folder: string): void {
  const next = new Set(folded.value);
  if (!next.delete(folder)) next.add(folder);
  folded.value = next;
}

/** Opens a folder and all those above it. */
export function unfoldTo(folder: string): void {
  const kept = [...folded.peek()].filter((other) => !isWithin(folder, other));
  if (kept.length < folded.peek().size) folded.value = new Set(kept);
}

export function moveFolds(from: string, to: string): void {
  const moved = (path: string): string =>
    isWithin(path, from) ? to + path.slice(from.length) : path;
  folded.value = new Set([...folded.value].map(moved));
}
