// Turns the writer's transactions into steps for Rust, cutting and pasting among them.

import { invertedEffects, isolateHistory } from "@codemirror/commands";
import {
  ChangeSet,
  EditorState,
  type Extension,
  StateEffect,
  type Transaction,
} from "@codemirror/state";
import type { Effect } from "../../engine/protocol";
import { decisionsIn } from "../review/state";
import { toSplices } from "./splices";

/** A step that can still be moved over a change that overtakes it. */
export interface LocalStep {
  readonly changes: ChangeSet;
  readonly effects: Effect[];
}

/** The events in which Rust takes comments and locks along with the text. */
const CARRYING = [
  ["delete.cut", "cut"],
  ["input.paste", "paste"],
  ["move.drop", "drag"],
] as const;

function carrying(transaction: Transaction): Effect[] {
  return CARRYING.flatMap(([event, type]) => (transaction.isUserEvent(event) ? [{ type }] : []));
}

/** Marks the undo and the redo of a paste. */
const ofPaste = StateEffect.define<null>();

function isOfPaste({ effects }: Transaction): boolean {
  return effects.some((effect) => effect.is(ofPaste));
}

export function stepsOf(transaction: Transaction): LocalStep[] {
  const { changes } = transaction;
  if (transaction.isUserEvent("undo") && isOfPaste(transaction)) return inTwo(changes);
  const effects = decisionsIn(transaction.effects);
  if (changes.empty) return effects.length ? [{ changes, effects }] : [];
  return [{ changes, effects: [...effects, ...carrying(transaction)] }];
}

/** As one replacement, it would hand the pasted notes on to the words that were pasted over. */
function inTwo(changes: ChangeSet): LocalStep[] {
  const splices = toSplices(changes);
  const deletion = ChangeSet.of(
    splices.map(({ from, to }) => ({ from, to })),
    changes.length,
  );
  const insertion = ChangeSet.of(
    splices.map(({ from, insert }) => ({ from: deletion.mapPos(from), insert })),
    deletion.newLength,
  );
  return [deletion, insertion]
    .filter(({ empty }) => !empty)
    .map((half) => ({ changes: half, effects: [] }));
}

export const clipboardHistory: Extension = [
  EditorState.transactionExtender.of((transaction) =>
    carrying(transaction).length ? { annotations: isolateHistory.of("full") } : null,
  ),
  invertedEffects.of((transaction) =>
    transaction.docChanged && (transaction.isUserEvent("input.paste") || isOfPaste(transaction))
      ? [ofPaste.of(null)]
      : [],
  ),
];
