// The words that are in the queue or the box, as one text that can outlast a restart.

import { computed } from "@preact/signals";
import { queue } from "../sessions/queue";
import { attached, leftOut } from "./attachments";
import { typed } from "./compose";

export const unsent = computed(() =>
  [...queue.value.map(({ prompt }) => prompt), typed.value].join("\n").trim(),
);

/**
 * Puts a workspace's own words in the box, since the round that they waited for is over. Those of
 * the workspace before stay with its layout.
 */
export function restoreUnsent(words: string): void {
  queue.value = [];
  attached.value = [];
  leftOut.value = [];
  typed.value = words;
}
