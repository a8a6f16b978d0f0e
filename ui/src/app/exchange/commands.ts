// The commands that export drafts and bring Word files in.

import { report } from "../../parts/notices";
import { folderOf } from "../../parts/paths";
import { inMenu } from "../../state/commands";
import { openExport } from "../../state/exchange";
import { isOpen, openEntry } from "../../state/workspace";

export function importWord(folder: string): Promise<void> {
  return import("./incoming").then((it) => it.importInto(folder)).catch(report);
}

/** With no draft or folder named, the file goes to the drafts that it was exported from. */
export function bringBack(into: string | null): Promise<void> {
  return import("./incoming").then((it) => it.bringBackTo(into)).catch(report);
}

const hasDraft = (): boolean => openEntry.value !== undefined;

export const EXCHANGING = inMenu("file", [
  {
    id: "file.export",
    title: "exchange.export",
    keys: "Mod+Shift+E",
    enabled: hasDraft,
    run: () => openExport(openEntry.value?.path ?? ""),
  },
  {
    id: "file.import",
    title: "exchange.import",
    enabled: isOpen,
    run: () => importWord(folderOf(openEntry.value?.path ?? "")),
  },
  {
    id: "file.bring_back",
    title: "exchange.bring_back",
    enabled: hasDraft,
    run: () => bringBack(null),
  },
]);
