// One history for every change to the text, whoever made it. Nothing is ever moved over another
// change, so undo gives exactly the text before.

import { history, invertedEffects, isolateHistory } from "@codemirror/commands";
import {
  ChangeSet,
  EditorState,
  type Extension,
  StateEffect,
  Text,
  Transaction,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Snapshot, SuggestionId } from "../../engine/protocol";
import { verdict } from "../review/field";

/** Marks a change that began in Rust, and its undo and redo. */
const ofEngine = StateEffect.define<null>();

/** Brings in a change that began in Rust, as one step of the history. */
export function engineChange(
  state: EditorState,
  changes: ChangeSet,
  accepted: readonly SuggestionId[],
): Transaction {
  const verdicts = accepted.length
    ? [verdict.of({ type: "accept", ids: accepted, undone: false })]
    : [];
  return state.update({
    changes,
    effects: [ofEngine.of(null), ...verdicts],
    annotations: [Transaction.remote.of(true), isolateHistory.of("full")],
    filter: false,
  });
}

/** The snapshot's text, with what Rust changed before it was shown as its history. */
export function openingState({ text, undo }: Snapshot, extensions: Extension): EditorState {
  let doc = Text.of(text.split("\n"));
  const redo = undo.map(({ splices, effects }) => {
    const back = ChangeSet.of(splices, doc.length);
    const changes = back.invert(doc);
    doc = back.apply(doc);
    return { changes, accepted: effects.flatMap((effect) => ("id" in effect ? [effect.id] : [])) };
  });
  return redo.reduceRight(
    (state, { changes, accepted }) => engineChange(state, changes, accepted).state,
    EditorState.create({ doc, extensions: [undoHistory, extensions] }),
  );
}

/** Such a change may lie far from the caret, and undoing it must not go unseen. */
function nearestChange({ changes, startState }: Transaction): number {
  const { head } = startState.selection.main;
  let nearest = Infinity;
  changes.iterChangedRanges((from) => {
    if (Math.abs(from - head) < Math.abs(nearest - head)) nearest = from;
  });
  return nearest;
}

const undoHistory: Extension = [
  history({ minDepth: 1000 }),
  invertedEffects.of((transaction) =>
    transaction.docChanged && transaction.effects.some((effect) => effect.is(ofEngine))
      ? [ofEngine.of(null), EditorView.scrollIntoView(nearestChange(transaction))]
      : [],
  ),
];
