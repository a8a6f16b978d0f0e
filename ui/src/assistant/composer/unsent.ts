// What is in the queue or the box, which stays with its workspace and outlasts a restart.

import { computed, effect } from "@preact/signals";
import { request } from "../../engine/client";
import { report } from "../../parts/notices";
import { Sequence } from "../../parts/tasks";
import {
  type Attached,
  attached,
  contentsOf,
  fromContents,
  leftOut,
} from "../../state/sessions/attachments";
import { typed } from "../../state/sessions/compose";
import { queue } from "../../state/sessions/queue";

/** The words, as one text. They are stored with the layout. */
export const unsent = computed(() =>
  [...queue.value.map(({ prompt }) => prompt), typed.value].join("\n").trim(),
);
/** The engine adds these to the files in the box. */
const queuedFiles = computed(() => queue.value.flatMap(({ files }) => files).length);

/** The files that are on their way to the engine. */
export const attachmentSaves = new Sequence();
let stopStoring: (() => void) | undefined;

/** Puts a workspace's own words and files in the box, since the round that they waited for is over. */
export function restoreUnsent(words: string): void {
  stopStoring?.();
  queue.value = [];
  attached.value = [];
  leftOut.value = [];
  typed.value = words;
  attachmentSaves.run(restoreFiles).catch(report);
}

async function restoreFiles(): Promise<void> {
  const kept = await request({ area: "session", type: "unsent_attachments" });
  let isStored = attached.value.length === 0;
  attached.value = [...kept.map(fromContents), ...attached.value];
  stopStoring = effect(() => {
    const [files] = [attached.value, queuedFiles.value];
    if (!isStored) attachmentSaves.run(() => store(files)).catch(report);
    isStored = false;
  });
}

async function store(files: readonly Attached[]): Promise<void> {
  // A file that cannot be read is taken off the prompt, and the rest are stored then.
  const attachments = await contentsOf(files).catch(() => null);
  if (attachments) await request({ area: "session", type: "set_unsent_attachments", attachments });
}
