// What the sidebar's menus offer: on a row, and on the workspace.

import { signal } from "@preact/signals";
import { t } from "../../i18n";
import { keysLabel } from "../../parts/keys";
import type { MenuItem, Point } from "../../parts/MenuCard";
import { folderOf, isWithin, nameOf } from "../../parts/paths";
import { commands, runCommand, shownKeys, titleOf } from "../../state/commands";
import { openExport } from "../../state/exchange";
import { drafts } from "../../state/workspace";
import { bringBack, importWord } from "../exchange/commands";
import { ask, askWhere, trash } from "./actions";
import { hasFile, TRASH_KEYS } from "./keys";
import type { Row } from "./tree";

export const popup = signal<{ label: string; items: MenuItem[]; at: Point } | null>(null);

export function below(element: Element): Point {
  const { left, bottom } = element.getBoundingClientRect();
  return { x: left, y: bottom };
}

function creating(folder: string): MenuItem[] {
  return (["draft", "folder"] as const).map((type) => ({
    action: `new-${type}`,
    label: t(`sidebar.new_${type}`),
    run: () => ask({ type, folder }),
  }));
}

function changing(path: string): MenuItem[] {
  const rename = (): void => ask({ type: "rename", path });
  const trashKeys = keysLabel(TRASH_KEYS);
  return [
    { action: "rename", label: t("sidebar.rename"), keys: "F2", apart: true, run: rename },
    { action: "move", label: t("sidebar.move"), run: () => askWhere(path) },
    { action: "trash", label: t("sidebar.trash"), keys: trashKeys, run: () => trash(path) },
  ];
}

/** `path` is a draft's or a folder's, and a new draft goes in `folder`. */
function exchanging(path: string, folder: string): MenuItem[] {
  const hasDrafts = drafts.value.some((draft) => !path || isWithin(draft.path, path));
  const run = (): Promise<void> => importWord(folder);
  const importing = { action: "import", label: t("exchange.import"), run };
  if (!hasDrafts) return [{ ...importing, apart: true }];
  return [
    { action: "export", label: t("exchange.export"), apart: true, run: () => openExport(path) },
    importing,
    { action: "bring-back", label: t("exchange.bring_back"), run: () => bringBack(path) },
  ];
}

/** With no row, it is the menu of the space beneath them. */
export function offerOnRow(row: Row | undefined, at: Point): void {
  const folder = row?.draft ? folderOf(row.path) : (row?.path ?? "");
  const items = [
    ...creating(folder),
    ...(row && hasFile(row) ? changing(row.path) : []),
    ...exchanging(row?.path ?? "", folder),
  ];
  popup.value = { label: row ? nameOf(row.path) : t("sidebar.drafts"), items, at };
}

export function offerOnWorkspace(at: Point): void {
  const listed = (name: string): MenuItem[] =>
    commands.value
      .filter(({ menu }) => menu === name)
      .map((command, index) => ({
        action: command.id,
        label: titleOf(command),
        keys: shownKeys(command),
        apart: index === 0,
        run: () => runCommand(command.id),
      }));
  const items = [...creating(""), ...listed("open"), ...listed("recent")];
  popup.value = { label: t("sidebar.name"), items, at };
}
