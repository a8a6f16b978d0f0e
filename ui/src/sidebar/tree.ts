// Sorts the flat list of drafts into its folders.

import type { DraftEntry } from "../engine/protocol";

export interface Folder {
  folders: Map<string, Folder>;
  drafts: { name: string; entry: DraftEntry }[];
  /** Pending suggestions at any depth. */
  pending: number;
}

const emptyFolder = (): Folder => ({ folders: new Map(), drafts: [], pending: 0 });

/** Keeps the list's order. Only `.md` is left off a name, so no two drafts look alike. */
export function treeOf(entries: readonly DraftEntry[]): Folder {
  const root = emptyFolder();
  for (const entry of entries) {
    const parts = entry.path.split("/");
    const name = (parts.pop() ?? "").replace(/\.md$/, "");
    let folder = root;
    for (const part of parts) {
      const inner = folder.folders.get(part) ?? emptyFolder();
      folder.folders.set(part, inner);
      inner.pending += entry.pending;
      folder = inner;
    }
    folder.drafts.push({ name, entry });
  }
  return root;
}
