// Whether Find is open, and the matches that Rust last gave, marked where they are in sight.

import { type ChangeDesc, type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type EditorView } from "@codemirror/view";
import type { Query } from "../../engine/protocol";
import { partitionPoint } from "../../parts/spans";
import { type Decorations, decorate } from "../text/decorate";

export type Match = readonly [from: number, to: number];

interface Matches {
  readonly query: Query;
  /** In order, in the text that was searched. */
  readonly places: readonly Match[];
  /** What has been typed since. A novel has too many matches to move them all at each key. */
  readonly since: ChangeDesc;
}

export const setFinding = StateEffect.define<boolean>();
export const setMatches = StateEffect.define<Omit<Matches, "since">>();

export const finding = StateField.define<boolean>({
  create: () => false,
  update: (before, { effects }) => effects.findLast((it) => it.is(setFinding))?.value ?? before,
});

export const matches = StateField.define<Matches | null>({
  create: () => null,
  update(before, { effects, changes, state }) {
    const given = effects.find((effect) => effect.is(setMatches));
    if (given) return { ...given.value, since: state.changes().desc };
    if (!before || changes.empty) return before;
    return state.field(finding) ? { ...before, since: before.since.composeDesc(changes) } : null;
  },
});

const OWN = ["select.search", "input.replace"];
const MOVING = ["select", "input", "delete", "move", "undo", "redo"];

/** Counts what the writer does in the page, apart from finding and replacing. */
export const moves = StateField.define<number>({
  create: () => 0,
  update(before, transaction) {
    const is = (event: string): boolean => transaction.isUserEvent(event);
    return before + Number(MOVING.some(is) && !OWN.some(is));
  },
});

export function isFinding(state: EditorState): boolean {
  return state.field(finding, false) ?? false;
}

/** Null unless they answer this query, in the text as it now stands. */
export function placesOf(state: EditorState, query: Query): readonly Match[] | null {
  const known = state.field(matches);
  return known?.query === query && known.since.empty ? known.places : null;
}

/** The index of the first that starts at `position` or later. */
export function firstFrom(places: readonly Match[], position: number): number {
  return partitionPoint(places, ([from]) => from < position);
}

/** The index of the one that is selected, or -1. */
export function selectedAmong(places: readonly Match[], { selection }: EditorState): number {
  const { from, to } = selection.main;
  const index = firstFrom(places, from);
  return places[index]?.[0] === from && places[index][1] === to ? index : -1;
}

const MARK = Decoration.mark({ class: "match" });
const SELECTED = Decoration.mark({ class: "match selected" });

function marks({ state, visibleRanges }: EditorView): Decorations {
  const known = state.field(matches);
  if (!known || !isFinding(state)) return [];
  const { places, since } = known;
  const indexAt = (position: number): number =>
    firstFrom(places, since.invertedDesc.mapPos(position));
  const { main } = state.selection;
  return visibleRanges
    .flatMap(({ from, to }) => places.slice(indexAt(from), indexAt(to)))
    .map(([from, to]): Match => [since.mapPos(from, 1), since.mapPos(to, -1)])
    .filter(([from, to]) => from < to)
    .map(([from, to]) => (from === main.from && to === main.to ? SELECTED : MARK).range(from, to));
}

export const matchMarks = decorate(marks, {
  outdated: ({ startState, state, selectionSet }) =>
    isFinding(state) !== isFinding(startState) ||
    (isFinding(state) &&
      (selectionSet || state.field(matches) !== startState.field(matches, false))),
});
