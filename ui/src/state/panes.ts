// Which columns are shown, and moving the focus between them.

import { batch, computed, signal } from "@preact/signals";
import { focusPage, shownDraft } from "./drafts/store";

const wide = matchMedia("(min-width: 1100px)");
const roomy = signal(wide.matches);

/** The page alone is shown. */
export const focusMode = signal(false);
export const panelOpen = signal(true);
/** History takes the conversation's place. */
export const historyOpen = signal(false);
/** Null leaves it to the window's width: in a narrow one the sidebar gives way to the page. */
export const sidebarWanted = signal<boolean | null>(null);
export const searching = signal(false);
/** An earlier version has the desk's place. */
export const comparing = signal(false);

wide.addEventListener("change", () => {
  batch(() => {
    roomy.value = wide.matches;
    if (sidebarWanted.value) sidebarWanted.value = null;
  });
});

export const sidebarShown = computed(
  () => !focusMode.value && (searching.value || (sidebarWanted.value ?? roomy.value)),
);

/** A draft that cannot be shown has no history to show either. */
export const historyShown = computed(() => historyOpen.value && shownDraft.value !== null);

export const conversationShown = computed(() => {
  const crowdedOut = searching.value && !roomy.value;
  return panelOpen.value && !historyShown.value && !focusMode.value && !crowdedOut;
});

export function showDrafts(): void {
  batch(() => {
    focusMode.value = false;
    searching.value = false;
    if (!sidebarShown.value) sidebarWanted.value = true;
  });
}

export function showConversation(): void {
  focusMode.value = false;
  historyOpen.value = false;
  panelOpen.value = true;
}

/** A column that goes must not take the focus with it. */
function leave(column: string): void {
  if (document.activeElement?.closest(column)) focusPage();
}

export function toggleSidebar(): void {
  if (!sidebarShown.value) {
    showDrafts();
    return;
  }
  leave(".workspace, .search");
  batch(() => {
    searching.value = false;
    sidebarWanted.value = false;
  });
}

export function toggleConversation(): void {
  if (conversationShown.value) {
    leave("aside");
    panelOpen.value = false;
    return;
  }
  batch(() => {
    if (!roomy.value) searching.value = false;
    showConversation();
  });
}

export function closeHistory(): void {
  historyOpen.value = false;
  focusPage();
}

export function toggleHistory(): void {
  if (historyOpen.value) closeHistory();
  else historyOpen.value = true;
}

/** Where the focus lands in a column: the first of these that it shows. */
const LANDINGS = [
  ".cm-content",
  ".composer textarea",
  ".search input",
  ".drafts",
  "[aria-current=true] > button",
  "button:enabled",
];

export function focusColumn(step: 1 | -1): void {
  const isShown = (element: Element): boolean => element.getClientRects().length > 0;
  const columns = [...document.querySelectorAll(".window > :is(nav, main, aside)")].filter(isShown);
  const current = columns.findIndex((column) => column.contains(document.activeElement));
  const next = columns.at((current < 0 ? Math.min(step, 0) : current + step) % columns.length);
  LANDINGS.flatMap((landing) => [...(next?.querySelectorAll<HTMLElement>(landing) ?? [])])
    .find(isShown)
    ?.focus({ preventScroll: true });
}
