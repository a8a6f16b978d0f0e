// The review as editor state: the suggestions, the current one, and verdicts in the undo history.

import { history, invertedEffects } from "@codemirror/commands";
import {
  type EditorState,
  type Extension,
  StateEffect,
  StateField,
  Transaction,
} from "@codemirror/state";
import type { Effect, SuggestionId, SuggestionView } from "../../engine/protocol";
import { toSplices } from "../sync/splices";
import { afterStep, type Overlay } from "./overlay";

/** Ids only: the history maps stored positions wrongly after a remote change. */
export interface Verdict {
  readonly type: "accept" | "reject";
  readonly ids: readonly SuggestionId[];
  readonly undone: boolean;
}

export const verdict = StateEffect.define<Verdict>();
export const setOverlay = StateEffect.define<Overlay>();
export const setCurrent = StateEffect.define<SuggestionId | null>();

/** The verdicts among `effects`, as Rust reads them. */
export function verdictsIn(effects: readonly StateEffect<unknown>[]): Effect[] {
  return effects.flatMap((effect): Effect[] => {
    if (!effect.is(verdict)) return [];
    const { type, ids, undone } = effect.value;
    return ids.map((id) => ({ type: undone ? "unresolve" : type, id }));
  });
}

interface Review extends Overlay {
  readonly current: SuggestionId | null;
  /** Becomes current once Rust has put it back after an undo. */
  readonly returning: SuggestionId | null;
  /** The verdicts at the top of the undo history, oldest first. */
  readonly undoable: readonly Verdict[];
}

const field = StateField.define<Review>({
  create: () => ({ pending: [], stale: [], current: null, returning: null, undoable: [] }),
  update(before, transaction) {
    // The replica follows each remote change with the overlay that goes with it.
    if (transaction.annotation(Transaction.remote)) return before;
    let review = followWriter(before, transaction);
    for (const effect of transaction.effects) {
      if (effect.is(setCurrent)) review = { ...review, current: effect.value, returning: null };
      else if (effect.is(setOverlay)) review = withOverlay(review, effect.value);
    }
    return review;
  },
});

function followWriter(review: Review, transaction: Transaction): Review {
  const given = transaction.effects.find((effect) => effect.is(verdict))?.value;
  if (!given && !transaction.docChanged) {
    // The mouse closes the card only when it is let go, or the text would move from under it.
    const left = transaction.isUserEvent("select") && !transaction.isUserEvent("select.pointer");
    return left && review.current !== null ? { ...review, current: null } : review;
  }
  const overlay = afterStep(review, {
    splices: toSplices(transaction.changes),
    effects: verdictsIn(transaction.effects),
  });
  const { pending, stale } = overlay;
  if (!given) return { pending, stale, current: null, returning: null, undoable: [] };
  return {
    pending,
    stale,
    current: successor(review, overlay),
    returning: given.undone ? (given.ids[0] ?? null) : null,
    undoable: given.undone ? review.undoable.slice(0, -1) : [...review.undoable, given],
  };
}

function withOverlay(review: Review, overlay: Overlay): Review {
  const { pending, stale } = overlay;
  if (pending.some(({ id }) => id === review.returning)) {
    return { ...review, pending, stale, current: review.returning, returning: null };
  }
  // No other takes the place of one that Rust withdrew: Enter would accept it unread.
  const current = pending.some(({ id }) => id === review.current) ? review.current : null;
  return { ...review, pending, stale, current };
}

/** The current suggestion if it is still pending, or else the next one, going round at the end. */
function successor(review: Review, { pending }: Overlay): SuggestionId | null {
  const index = review.pending.findIndex(({ id }) => id === review.current);
  if (index < 0) return null;
  const left = new Set(pending.map(({ id }) => id));
  const next = review.pending.slice(index).find(({ id }) => left.has(id)) ?? pending[0];
  return next?.id ?? null;
}

export function review({ pending, stale }: Overlay): Extension {
  return [
    field.init(() => ({ pending, stale, current: null, returning: null, undoable: [] })),
    history({ minDepth: 1000 }),
    invertedEffects.of(({ effects }) =>
      effects.flatMap((effect) =>
        effect.is(verdict) ? [verdict.of({ ...effect.value, undone: !effect.value.undone })] : [],
      ),
    ),
  ];
}

export function reviewOf(state: EditorState): Review {
  return state.field(field);
}

export function currentOf(state: EditorState): SuggestionView | undefined {
  const { pending, current } = reviewOf(state);
  return current === null ? undefined : pending.find(({ id }) => id === current);
}
