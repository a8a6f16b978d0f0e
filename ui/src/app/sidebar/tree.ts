// Sorts the flat lists of drafts and folders into the rows of the sidebar.

import type { DraftEntry } from "../../engine/protocol";
import { folderOf, isWithin } from "../../parts/paths";

export interface Folder {
  path: string;
  folders: Folder[];
  drafts: DraftEntry[];
  /** Pending suggestions at any depth. */
  pending: number;
}

export interface Row {
  path: string;
  /** None for a folder. */
  draft: DraftEntry | null;
  pending: number;
  /** From 1, as is the position among the rows of its folder. */
  level: number;
  position: number;
  siblings: number;
}

export function canMove(path: string, folder: string): boolean {
  return folder !== folderOf(path) && !isWithin(folder, path);
}

/** Keeps the order of the lists. A suggested draft can be in a folder that does not exist yet. */
export function treeOf(drafts: readonly DraftEntry[], folders: readonly string[]): Folder {
  const known = new Map<string, Folder>();
  function folderAt(path: string): Folder {
    let folder = known.get(path);
    if (!folder) {
      folder = { path, folders: [], drafts: [], pending: 0 };
      known.set(path, folder);
      if (path) folderAt(folderOf(path)).folders.push(folder);
    }
    return folder;
  }
  for (const path of folders) folderAt(path);
  for (const draft of drafts) {
    folderAt(folderOf(draft.path)).drafts.push(draft);
    for (let path = folderOf(draft.path); path && draft.pending; path = folderOf(path)) {
      folderAt(path).pending += draft.pending;
    }
  }
  return folderAt("");
}

export function rowsOf(root: Folder, folded: ReadonlySet<string>): Row[] {
  const rows: Row[] = [];
  function list({ drafts, folders }: Folder, level: number): void {
    const siblings = drafts.length + folders.length;
    let position = 0;
    const add = ({ path, pending }: DraftEntry | Folder, draft: DraftEntry | null): void => {
      rows.push({ path, draft, pending, level, position: ++position, siblings });
    };
    for (const draft of drafts) add(draft, draft);
    for (const folder of folders) {
      add(folder, null);
      if (!folded.has(folder.path)) list(folder, level + 1);
    }
  }
  list(root, 1);
  return rows;
}
