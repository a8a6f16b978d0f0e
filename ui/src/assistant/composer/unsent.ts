// What is in the queue or the box, which stays with its workspace and outlasts a restart.

import { computed, effect } from "@preact/signals";
import { request } from "../../engine/client";
import { report } from "../../parts/notices";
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
const files = computed(() => [...queue.value.flatMap(({ files }) => files), ...attached.value]);

let stored: Promise<void> = Promise.resolve();
let stopStoring: (() => void) | undefined;

/** Resolves once the engine has the files. */
export const attachmentsStored = (): Promise<void> => stored;

/** Puts a workspace's own words and files in the box, since the round that they waited for is over. */
export function restoreUnsent(words: string): void {
  stopStoring?.();
  queue.value = [];
  attached.value = [];
  leftOut.value = [];
  typed.value = words;
  stored = restoreFiles().catch(report);
}

async function restoreFiles(): Promise<void> {
  let known = (await request({ area: "session", type: "unsent_attachments" })).map(fromContents);
  attached.value = [...known, ...attached.value];
  stopStoring = effect(() => {
    const now = files.value;
    if (now.length === known.length && now.every((file, place) => file === known[place])) return;
    known = now;
    stored = stored.then(() => store(now)).catch(report);
  });
}

async function store(files: readonly Attached[]): Promise<void> {
  // A file that cannot be read is taken off the prompt, and the rest are stored then.
  const attachments = await contentsOf(files).catch(() => null);
  if (attachments) await request({ area: "session", type: "set_unsent_attachments", attachments });
}
