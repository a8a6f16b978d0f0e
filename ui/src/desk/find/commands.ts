// Finding and replacing in the open draft. Rust says what matches. What is wanted outlasts the bar
// and a change of draft.

import type { EditorState, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { request } from "../../engine/client";
import type { Query } from "../../engine/protocol";
import { t } from "../../i18n";
import { report } from "../../parts/notices";
import { Sequence } from "../../parts/tasks";
import { type Draft, draftOf } from "../../state/drafts/draft";
import {
  firstFrom,
  isFinding,
  type Match,
  moves,
  placesOf,
  selectedAmong,
  setFinding,
  setMatches,
} from "./state";

const LONGEST_TAKEN = 100;
/** How many characters around a match a screen reader is told. */
const SPOKEN = 30;

export const wanted = signal<Query>({ words: "", match_case: false, whole_word: false });
export const replacement = signal("");
export const replacing = signal(false);

/** What Replace all did. It holds until the text or the query changes. */
export const replaced = signal<{
  count: number;
  /** The matches that were not exact. */
  left: readonly Match[];
  doc: Text;
  query: Query;
} | null>(null);

const keys = new Sequence();

/** Each key waits for the one before, which may be waiting for Rust. */
function inTurn(
  view: EditorView,
  work: (draft: Draft, asked: EditorState) => Promise<unknown>,
): Promise<unknown> {
  const { state } = view;
  return keys.run(() => work(draftOf(state), state)).catch(report);
}

/** Null if the text changed meanwhile. */
async function ask({ id, replica }: Draft, query: Query, exact: boolean): Promise<Match[] | null> {
  let places: Match[] | null = null;
  await replica.atSameVersion(async ({ doc }, version) => {
    const answer = await request({ area: "draft", type: "find", draft: id, version, query, exact });
    if (replica.state.doc !== doc) return true;
    places = answer;
    return answer !== null;
  });
  return places;
}

async function currentPlaces(draft: Draft): Promise<readonly Match[]> {
  const [{ replica }, query] = [draft, wanted.peek()];
  const known = placesOf(replica.state, query);
  if (known) return known;
  const places = query.words ? await ask(draft, query, false) : [];
  if (places) replica.transact({ effects: setMatches.of({ query, places }) });
  return places ?? [];
}

export function refresh(view: EditorView): Promise<unknown> {
  return inTurn(view, currentPlaces);
}

/** "here" is the first match from where the writer was, which may be the one already selected. */
async function go(
  draft: Draft,
  asked: EditorState,
  where: "here" | "next" | "previous",
): Promise<void> {
  const places = await currentPlaces(draft);
  const { state } = draft.replica;
  // The writer is at work in the page again, and their next key would replace the match.
  if (state.field(moves) !== asked.field(moves)) return;
  const { main } = state.selection;
  const index = firstFrom(places, where === "next" ? main.to : main.from);
  const match = places.at((where === "previous" ? index - 1 : index) % places.length);
  if (!match) return;
  const [anchor, head] = match;
  const line = state.doc.lineAt(anchor);
  const words = state.sliceDoc(Math.max(line.from, anchor - SPOKEN), head + SPOKEN);
  const effects = [
    EditorView.scrollIntoView(anchor, { yMargin: 96 }),
    EditorView.announce.of(t("desk.find.spoken", { words, line: line.number })),
  ];
  const selection = { anchor, head };
  draft.replica.transact({ selection, effects, userEvent: "select.search" });
}

export function lookFor(view: EditorView, change: Partial<Query>): Promise<unknown> {
  const query = { ...wanted.peek(), ...change };
  wanted.value = query;
  view.dispatch({ selection: { anchor: view.state.selection.main.from } });
  return inTurn(view, async (draft, asked) => query === wanted.peek() && go(draft, asked, "here"));
}

/** Steps to another match. With nothing to look for yet, it opens the bar. */
export function findAgain(view: EditorView, where: "next" | "previous"): void {
  if (!wanted.peek().words) openFind(view, false);
  else void inTurn(view, (draft, asked) => go(draft, asked, where));
}

/** Opens the bar on the selected words, or else on those last looked for. */
export function openFind(view: EditorView, andReplace: boolean): void {
  const { from, to, empty } = view.state.selection.main;
  if (view.hasFocus && !empty && to - from <= LONGEST_TAKEN) {
    wanted.value = { ...wanted.peek(), words: view.state.sliceDoc(from, to).replaceAll("\n", " ") };
  }
  replacing.value = andReplace || (replacing.peek() && isFinding(view.state));
  view.dispatch({ effects: setFinding.of(true) });
  const field = view.dom.querySelector<HTMLInputElement>(".find [name=find]");
  if (!field) return;
  field.value = wanted.peek().words;
  field.focus();
  field.select();
}

export function closeFind(view: EditorView): boolean {
  if (!isFinding(view.state)) return false;
  view.dispatch({ effects: setFinding.of(false) });
  view.focus();
  return true;
}

/** Replaces the match that is selected, if one is, and goes on to the next. */
export function replaceOne(view: EditorView): Promise<unknown> {
  return inTurn(view, async (draft, asked) => {
    const places = await currentPlaces(draft);
    const { state } = draft.replica;
    if (selectedAmong(places, state) >= 0) {
      const change = state.replaceSelection(replacement.peek());
      draft.replica.transact(change, { userEvent: "input.replace" });
      if (draft.replica.state.doc === state.doc) return;
    }
    await go(draft, asked, "next");
  });
}

/** Replaces the exact matches, as one change. */
export function replaceAll(view: EditorView): Promise<unknown> {
  return inTurn(view, async (draft) => {
    const query = wanted.peek();
    await currentPlaces(draft);
    const exact = await ask(draft, query, true);
    const places = placesOf(draft.replica.state, query);
    if (!exact || !places) return;
    const taken = new Set(exact.map(([from]) => from));
    const left = places.filter(([from]) => !taken.has(from));
    replaceThese(draft, exact, left);
  });
}

/** Replaces those that Replace all left. */
export function replaceRest(view: EditorView): void {
  const last = replaced.peek();
  if (last?.doc === view.state.doc) replaceThese(draftOf(view.state), last.left, []);
}

function replaceThese({ replica }: Draft, places: readonly Match[], left: readonly Match[]): void {
  const [{ state }, insert] = [replica, replacement.peek()];
  const changes = state.changes(places.map(([from, to]) => ({ from, to, insert })));
  replica.transact({ changes, userEvent: "input.replace.all" });
  const { doc } = replica.state;
  // The Result view can hold a change back.
  if (places.length > 0 && doc === state.doc) return;
  replaced.value = {
    count: places.length,
    left: left
      .filter(([from, to]) => state.sliceDoc(from, to) !== insert)
      .map(([from, to]) => [changes.mapPos(from, 1), changes.mapPos(to, -1)]),
    doc,
    query: wanted.peek(),
  };
}
