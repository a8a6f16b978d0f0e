// The words that are in the queue or the box, as one text that can outlast a restart.

import { computed } from "@preact/signals";
import { queue } from "../sessions/queue";
import { putBack, typed } from "./compose";

export const unsent = computed(() =>
  [...queue.value.map(({ prompt }) => prompt), typed.value].join("\n").trim(),
);

/** They come back to the box, since the round that they waited for is over. */
export function restoreUnsent(words: string): void {
  if (!unsent.peek().includes(words)) putBack(words, []);
}
