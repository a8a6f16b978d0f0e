// Translates between CodeMirror's change sets and the splices that Rust reads.

import { ChangeSet, type ChangeSpec, EditorState, type Extension, Text } from "@codemirror/state";
import type { Splice } from "../../engine/protocol";

/** Splits at LF alone. CodeMirror would also split at a stray CR, and then differ from Rust. */
export function toText(text: string): Text {
  return Text.of(text.split("\n"));
}

export function toChanges(splices: readonly Splice[], length: number): ChangeSet {
  const specs = splices.map(({ from, to, insert }) => ({ from, to, insert: toText(insert) }));
  return ChangeSet.of(specs, length);
}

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
      repairs.push({ from, to, insert: toText(whole) });
    }
  });
  return repairs.length ? [transaction, { changes: repairs, sequential: true }] : transaction;
});
