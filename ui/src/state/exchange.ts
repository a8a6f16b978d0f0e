// Which of the sheets for Word and HTML is open.

import { signal } from "@preact/signals";
import type { Exported, ImportReport, VersionId } from "../engine/protocol";

export type Outcome =
  | ({ type: "exported" } & Exported)
  | ({ type: "imported" | "brought_back"; file: string } & ImportReport);

export type Sheet =
  { type: "export"; path: string; since: VersionId | null } | { type: "report"; outcome: Outcome };

export const sheet = signal<Sheet | null>(null);

export function closeSheet(): void {
  sheet.value = null;
}

/** `path` is a draft's or a folder's. */
export function openExport(path: string, since: VersionId | null = null): void {
  sheet.value = { type: "export", path, since };
}
