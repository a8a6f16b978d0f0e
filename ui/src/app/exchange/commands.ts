// Which of the sheets for Word and HTML is open, and the commands that lead to them.

import { signal } from "@preact/signals";
import { isOpen, openEntry } from "../opening";
import type { Command } from "../../state/commands";
import type { Brought, Exported, VersionId } from "../../engine/protocol";
import { report } from "../../parts/notices";
import { folderOf } from "../sidebar/tree";

export type Outcome =
  | ({ type: "exported" } & Exported)
  | ({ type: "imported" | "brought_back"; file: string } & Brought);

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

export function importWord(folder: string): Promise<void> {
  return import("./incoming").then((it) => it.importInto(folder)).catch(report);
}

/** With no draft or folder named, the file goes to the drafts that it was exported from. */
export function bringBack(into: string | null): Promise<void> {
  return import("./incoming").then((it) => it.bringBackTo(into)).catch(report);
}

const hasDraft = (): boolean => openEntry.value !== undefined;

export const EXCHANGING: Command[] = [
  {
    id: "file.export",
    title: "exchange.export",
    keys: "Mod+Shift+E",
    menu: "file",
    enabled: hasDraft,
    run: () => openExport(openEntry.value?.path ?? ""),
  },
  {
    id: "file.import",
    title: "exchange.import",
    menu: "file",
    enabled: isOpen,
    run: () => importWord(folderOf(openEntry.value?.path ?? "")),
  },
  {
    id: "file.bring_back",
    title: "exchange.bring_back",
    menu: "file",
    enabled: hasDraft,
    run: () => bringBack(null),
  },
];
