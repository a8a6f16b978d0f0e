// What the writer can do with suggestions: step through them, accept them, reject them.

import { isolateHistory } from "@codemirror/commands";
import type { StateCommand } from "@codemirror/state";
import type { SuggestionId, SuggestionView } from "../../engine/protocol";
import { firstReaching } from "./overlay";
import { currentOf, reviewOf, setCurrent, type Verdict, verdict } from "./state";

export type Target = Parameters<StateCommand>[0];

/** Makes a pending suggestion current, with the caret at it, so that typing goes on from there. */
export function show({ state, dispatch }: Target, id: SuggestionId | undefined): boolean {
  const suggestion = reviewOf(state).pending.find((pending) => pending.id === id);
  if (!suggestion) return false;
  const selection = { anchor: suggestion.to };
  dispatch(state.update({ selection, effects: setCurrent.of(suggestion.id) }));
  return true;
}

/** Steps from the current suggestion, or else from the caret, going round at either end. */
export function step(target: Target, direction: 1 | -1): boolean {
  const { pending, current } = reviewOf(target.state);
  const at = pending.findIndex(({ id }) => id === current);
  const ahead = firstReaching(pending, target.state.selection.main.from);
  const index = at >= 0 ? at + direction : ahead + Math.min(direction, 0);
  return show(target, pending.at(index % pending.length)?.id);
}

function decide(
  { state, dispatch }: Target,
  type: Verdict["type"],
  suggestions: readonly SuggestionView[],
): boolean {
  if (!suggestions.length) return false;
  const hunks = type === "accept" ? suggestions.flatMap(({ hunks }) => hunks) : [];
  const given = {
    changes: state.changes(hunks),
    effects: verdict.of({ type, ids: suggestions.map(({ id }) => id), undone: false }),
    annotations: isolateHistory.of("full"),
  };
  const next = currentOf(state.update(given).state);
  dispatch(state.update(given, next ? { selection: { anchor: next.to }, sequential: true } : {}));
  return true;
}

export function decideCurrent(target: Target, type: Verdict["type"]): boolean {
  const current = currentOf(target.state);
  return decide(target, type, current ? [current] : []);
}

export function decideAll(target: Target, type: Verdict["type"]): boolean {
  return decide(target, type, reviewOf(target.state).pending);
}

export function dismiss(target: Target, stale: readonly SuggestionView[]): boolean {
  return decide(target, "reject", stale);
}
