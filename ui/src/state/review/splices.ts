// Turns CodeMirror's changes into splices that Rust can read.

import {
  type ChangeSet,
  type ChangeSpec,
  EditorState,
  type Extension,
  type Text,
} from "@codemirror/state";
import type { Splice } from "../../engine/protocol";

export function toSplices(changes: ChangeSet): Splice[] {
  const splices: Splice[] = [];
  changes.iterChanges((from, to, _fromAfter, _toAfter, insert) => {
    splices.push({ from, to, insert: insert.toString() });
  });
  return splices;
}

function splitsPair(doc: Text, at: number): boolean {
  return /[\udc00-\udfff]/.test(doc.sliceString(at, at + 1));
}

/** Keeps half a surrogate pair out of the text and out of every splice: Rust can hold neither. */
export const wellFormed: Extension = EditorState.transactionFilter.of((transaction) => {
  const before = transaction.startState.doc;
  const repairs: ChangeSpec[] = [];
  transaction.changes.iterChangedRanges((fromBefore, toBefore, fromAfter, toAfter) => {
    const from = fromAfter - Number(splitsPair(before, fromBefore));
    const to = toAfter + Number(splitsPair(before, toBefore));
    const text = transaction.newDoc.sliceString(from, to);
    const whole = text.replace(/\p{Surrogate}/gu, "\ufffd");
    if (from < fromAfter || to > toAfter || whole !== text) {
      repairs.push({ from, to, insert: whole });
    }
  });
  return repairs.length ? [transaction, { changes: repairs, sequential: true }] : transaction;
});
