// Finding and replacing in the open draft. What is wanted outlasts the bar and a change of draft.

import {
  closeSearchPanel,
  findNext,
  getSearchQuery,
  openSearchPanel,
  replaceAll,
  searchPanelOpen,
  setSearchQuery,
} from "@codemirror/search";
import type { Command, EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { matchesOf, queryOf, type Wanted } from "./query";

const LONGEST_TAKEN = 100;

export const wanted = signal<Wanted>({
  words: "",
  replacement: "",
  matchCase: false,
  wholeWord: false,
});
export const replacing = signal(false);

export function want(view: EditorView, change: Partial<Wanted>): void {
  wanted.value = { ...wanted.peek(), ...change };
  view.dispatch({ effects: setSearchQuery.of(queryOf(wanted.peek())) });
}

/** Goes to the first match from where the writer was, which may be the one already selected. */
export function lookFor(view: EditorView, change: Partial<Wanted>): void {
  want(view, change);
  const { from } = view.state.selection.main;
  // A search for a phrase cannot see behind its start, and would take half a word for a whole one.
  const word = wanted.peek().wholeWord ? view.state.wordAt(from) : null;
  view.dispatch({ selection: { anchor: word?.from ?? from } });
  if (wanted.peek().words) findNext(view);
}

/** Opens the bar on the selected words, or else on those last looked for. */
export function openFind(view: EditorView, andReplace: boolean): boolean {
  const { from, to, empty } = view.state.selection.main;
  const taken = view.hasFocus && !empty && to - from <= LONGEST_TAKEN;
  replacing.value = andReplace || (replacing.peek() && searchPanelOpen(view.state));
  openSearchPanel(view);
  want(view, taken ? { words: view.state.sliceDoc(from, to).replaceAll("\n", " ") } : {});
  const field = view.dom.querySelector<HTMLInputElement>(".find [name=find]");
  if (!field) return false;
  field.value = wanted.peek().words;
  field.focus();
  field.select();
  return true;
}

/** Returns how many were replaced: none, if the Result view held the change back. */
export function replaceEvery(view: EditorView): number {
  const { length } = matchesOf(getSearchQuery(view.state), view.state, Infinity);
  const { doc } = view.state;
  if (length) replaceAll(view);
  return view.state.doc === doc ? 0 : length;
}

export function closeFind(view: EditorView): boolean {
  if (!closeSearchPanel(view)) return false;
  view.focus();
  return true;
}

/** Steps to another match, in a draft that may not have been searched yet. */
export function findAgain(step: Command): Command {
  return (view) => {
    if (!wanted.peek().words) return openFind(view, false);
    want(view, {});
    return step(view);
  };
}
