// What the keys do in the tree of drafts, beyond moving up and down it.

import { MAC, matchesKeys } from "../../parts/keys";
import { report } from "../../parts/notices";
import { folderOf, nameOf } from "../../parts/paths";
import { focusPage, goToDraft, openDraft } from "../../state/drafts/store";
import { cursor, keyOf, rows, trash, undoMove } from "./actions";
import { folded, toggleFold } from "./folds";
import type { Row } from "./tree";

/** The tree's own, and no command's: in a text these keys delete words. */
export const TRASH_KEYS = MAC ? "Mod+Backspace" : "Delete";

/** Letters that follow each other within this many ms spell one name. */
const SPELLING = 700;
let spelled = { text: "", at: 0 };

export function activate({ draft, path }: Row): void {
  if (draft) void goToDraft(draft.id);
  else toggleFold(path);
}

export function hasFile({ draft }: Row): boolean {
  return draft?.on_disk ?? true;
}

function jumpByName({ key, timeStamp }: KeyboardEvent, from: number): void {
  const before = timeStamp - spelled.at < SPELLING ? spelled.text : "";
  spelled = { text: before + key.toLowerCase(), at: timeStamp };
  const fits = ({ path }: Row): boolean => nameOf(path).toLowerCase().startsWith(spelled.text);
  const found = rows.value.slice(before ? from : from + 1).find(fits) ?? rows.value.find(fits);
  if (found) cursor.value = keyOf(found);
}

/** True if the key was used. */
export function keyOnRow(event: KeyboardEvent, index: number): boolean {
  const row = rows.value[index];
  if (!row) return false;
  const { key } = event;
  const open = !row.draft && !folded.value.has(row.path);
  if (matchesKeys(event, TRASH_KEYS)) {
    // A key that is held must not work its way down the list.
    if (hasFile(row) && !event.repeat) void trash(row.path);
  } else if (matchesKeys(event, "Mod+Z")) {
    if (!event.repeat) void undoMove();
  } else if (event.ctrlKey || event.metaKey || event.altKey) {
    return false;
  } else if (key === " " && row.draft) {
    openDraft(row.draft.id).catch(report);
  } else if (key === " " || key === "Enter") {
    activate(row);
  } else if (key === "ArrowLeft") {
    if (open) toggleFold(row.path);
    else cursor.value = folderOf(row.path) || keyOf(row);
  } else if (key === "ArrowRight") {
    const next = rows.value[index + 1];
    if (!row.draft && !open) toggleFold(row.path);
    else if (next && next.level > row.level) cursor.value = keyOf(next);
  } else if (key === "Escape") {
    focusPage();
  } else if ([...key].length === 1) {
    jumpByName(event, index);
  } else {
    return false;
  }
  return true;
}
