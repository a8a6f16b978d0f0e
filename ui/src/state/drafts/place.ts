// Where the writer is in the open draft, and the ways to go somewhere else in it.

import type { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { computed, type ReadonlySignal } from "@preact/signals";
import type { DraftId, HeadingView } from "../../engine/protocol";
import { headingAt, headingsOf } from "./headings";
import { isSearchSelection } from "./searchSelection";
import { clearSelection, openDraft, shownDraft, shownState, whenOnPage } from "./store";

export interface Place {
  readonly anchor: number;
  readonly head: number;
  /** The first character in sight. */
  readonly top: number;
}

export interface OutlineEntry extends HeadingView {
  /** The writer is in its section. */
  readonly current: boolean;
}

const headings = computed(() => shownState.value && headingsOf(shownState.value));

const currentIndex = computed(() => {
  const draft = shownDraft.value;
  if (!draft) return -1;
  const state = draft.replica.current.value;
  const { from, to } = draft.visibleRange.value;
  const { head } = state.selection.main;
  return headingAt(state, from <= head && head <= to ? head : from);
});

export const outline: ReadonlySignal<readonly OutlineEntry[]> = computed(() =>
  (headings.value ?? []).map((one, index) => ({ ...one, current: index === currentIndex.value })),
);

/** A place may have been noted in a longer text. */
function within({ doc }: EditorState, position: number): number {
  return Math.max(0, Math.min(position, doc.length));
}

type Scroll = Parameters<typeof EditorView.scrollIntoView>[1];

/** `scroll` says where on the page the place's `top` goes. */
function show({ anchor, head, top }: Place, scroll: Scroll, userEvent = "select"): void {
  whenOnPage(({ state, dispatch }) => {
    const selection = { anchor: within(state, anchor), head: within(state, head) };
    const effects = EditorView.scrollIntoView(within(state, top), scroll);
    dispatch({ selection, effects, userEvent });
  });
}

/** Brings a heading to the top of the page, with the caret on it. */
export function goTo(at: number): void {
  whenOnPage((view) => {
    const { to } = view.state.doc.lineAt(within(view.state, at));
    show({ anchor: to, head: to, top: at }, { y: "start", yMargin: 12 });
    view.focus();
  });
}

/** Opens a draft with a match selected, as Find would. The focus stays where it is. */
export async function showRange(draft: DraftId, from: number, to: number): Promise<void> {
  await openDraft(draft);
  if (shownDraft.peek()?.id !== draft) return;
  show({ anchor: from, head: to, top: from }, { y: "center" }, "select.search");
}

/** Selects `words` as the writer would, if the open draft has them exactly once. */
export function selectPassage(words: string): boolean {
  const draft = shownDraft.peek();
  const text = draft?.replica.state.doc.toString() ?? "";
  const from = text.indexOf(words);
  if (!draft || from < 0 || from !== text.lastIndexOf(words)) return false;
  // Or a match of the same words would still count as Find's.
  clearSelection();
  show({ anchor: from, head: from + words.length, top: from }, { y: "center" });
  return true;
}

/** Reading it subscribes to the caret and the scrolling. */
export function place(): Place | null {
  const draft = shownDraft.value;
  if (!draft) return null;
  const state = draft.replica.current.value;
  const { anchor, head } = state.selection.main;
  const top = draft.visibleRange.value.from;
  return { anchor: isSearchSelection(state) ? head : anchor, head, top };
}

export function restorePlace(place: Place): void {
  show(place, { y: "start", yMargin: place.top ? -16 : 40 });
}
