// A search across the drafts, which outlasts its pane, and the replacement that can be undone.

import { batch, signal } from "@preact/signals";
import { searching } from "../app/panes";
import { focusMode, focusPage, settle } from "../desk";
import { request } from "../engine/client";
import type { DraftId, Replaced, Searched } from "../engine/protocol";
import { t } from "../i18n";
import { mention, report } from "../parts/notices";

interface Query {
  query: string;
  case_sensitive: boolean;
}

export const wanted = signal<Query>({ query: "", case_sensitive: false });
export const replacement = signal("");
/** With the query that they answer, which lags behind the one that is wanted. */
export const found = signal<(Searched & { asked: Query }) | null>(null);
/** The drafts that a replacement is to leave alone. */
export const spared = signal<ReadonlySet<DraftId>>(new Set());
export const undoable = signal(false);
export const replacing = signal(false);
/** Counts the times that the search was called for, so that its field takes the focus each time. */
export const summoned = signal(0);

export function openSearch(): void {
  // The pane may still have to load, and the first letters must not land in the draft.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  batch(() => {
    focusMode.value = false;
    searching.value = true;
    summoned.value++;
  });
}

export function closeSearch(): void {
  searching.value = false;
  focusPage();
}

/** Ids mean nothing outside their workspace. */
export function resetSearch(): void {
  found.value = null;
  spared.value = new Set();
  undoable.value = false;
}

export function toggleSpared(draft: DraftId): void {
  const next = new Set(spared.value);
  if (!next.delete(draft)) next.add(draft);
  spared.value = next;
}

let running = false;
let outdated = false;

/** One at a time, so that typing does not queue a search of every draft for each letter. */
export async function search(): Promise<void> {
  outdated = true;
  if (running) return;
  running = true;
  try {
    while (outdated) {
      outdated = false;
      const asked = wanted.peek();
      await settle();
      found.value = asked.query
        ? { ...(await request({ area: "draft", type: "search", ...asked })), asked }
        : null;
    }
  } catch (problem) {
    found.value = null;
    report(problem);
  } finally {
    running = false;
  }
}

async function change(send: () => Promise<Replaced>, done: "replaced" | "undone"): Promise<void> {
  if (replacing.value) return;
  replacing.value = true;
  try {
    await settle();
    const { places, drafts, skipped } = await send();
    undoable.value = done === "replaced";
    const sentences = [t(`search.${done}`, { summary: summaryOf(places, drafts) })];
    if (skipped > 0) sentences.push(t("search.skipped", { count: skipped }));
    mention(sentences.join(t("app.sentence_gap")));
  } catch (problem) {
    // Some drafts may have been changed before the one that failed.
    undoable.value = true;
    report(problem);
  } finally {
    replacing.value = false;
  }
  if (searching.value) await search();
}

export function summaryOf(places: number, drafts: number): string {
  return t("search.summary", {
    places: t("search.places", { count: places }),
    drafts: t("search.drafts", { count: drafts }),
  });
}

/** The drafts that Replace all would change. None while the list is for an earlier query. */
export function included(): DraftId[] {
  if (found.value?.asked !== wanted.value) return [];
  return found.value.drafts.map(({ draft }) => draft).filter((draft) => !spared.value.has(draft));
}

export function replaceAll(): Promise<void> {
  const asked = { ...wanted.value, with: replacement.value, drafts: included() };
  return change(() => request({ area: "draft", type: "replace", ...asked }), "replaced");
}

export function undoReplace(): Promise<void> {
  return change(() => request({ area: "draft", type: "undo_replace" }), "undone");
}
