// The open workspace, and the drafts and folders in it.

import { computed, signal } from "@preact/signals";
import type { DraftEntry } from "../engine/protocol";
import { t } from "../i18n";
import type { Option } from "../parts/Select";
import { openDraftId } from "./drafts/store";

type Workspace =
  | { state: "opening" }
  | { state: "failed"; problem: unknown }
  | { state: "open"; name: string; path: string };

export const workspace = signal<Workspace>({ state: "opening" });
export const drafts = signal<readonly DraftEntry[]>([]);
export const folders = signal<readonly string[]>([]);
export const openEntry = computed(() => drafts.value.find(({ id }) => id === openDraftId.value));

export function isOpen(): boolean {
  return workspace.value.state === "open";
}

/** What can be worked on as a whole, by path: a draft, each folder that holds some, or all. */
export function manuscripts(draft: DraftEntry | undefined): Option[] {
  const folders = drafts.value.flatMap(({ path }) =>
    Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)),
  );
  return [
    ...(draft ? [{ value: draft.path, label: t("pass.draft", { path: draft.path }) }] : []),
    ...[...new Set(folders)].map((path) => ({ value: path, label: t("pass.folder", { path }) })),
    { value: "", label: t("pass.everything") },
  ];
}
