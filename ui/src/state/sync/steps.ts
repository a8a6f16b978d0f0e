// Turns the writer's transactions into steps for Rust.

import { isolateHistory } from "@codemirror/commands";
import { type ChangeSet, EditorState, type Extension, type Transaction } from "@codemirror/state";
import type { Effect } from "../../engine/protocol";
import { decisionsIn } from "../review/field";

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
  ["undo", "undo"],
  ["redo", "redo"],
] as const;

function carrying(transaction: Transaction): Effect[] {
  if (!transaction.docChanged) return [];
  return CARRYING.flatMap(([event, type]) => (transaction.isUserEvent(event) ? [{ type }] : []));
}

/** Null for a transaction that Rust need not hear of. */
export function stepOf(transaction: Transaction): LocalStep | null {
  const { changes } = transaction;
  const effects = [...decisionsIn(transaction.effects), ...carrying(transaction)];
  return changes.empty && !effects.length ? null : { changes, effects };
}

/** Undoing a cut or a paste takes no typing with it. */
export const clipboardHistory: Extension = EditorState.transactionExtender.of((transaction) =>
  carrying(transaction).length ? { annotations: isolateHistory.of("full") } : null,
);
