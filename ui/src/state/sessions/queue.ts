// The engine's queue of prompts as it was last announced, and the writer's changes to it.

import { signal } from "@preact/signals";
import { request } from "../../engine/client";
import type { QueuedPrompt, QueueRequest } from "../../engine/protocol";
import { report } from "../../parts/notices";
import { Sequence } from "../../parts/tasks";

/** Of every session, oldest first. */
export const queue = signal<readonly QueuedPrompt[]>([]);

/** In order, so that the last edit of a prompt stands. */
const changes = new Sequence();

export function changeQueue(change: QueueRequest): void {
  changes.run(() => request({ area: "queue", ...change })).catch(report);
}
