// A draft's real editor state, with short ways to write in it and read it.

import type { EditorState, TransactionSpec } from "@codemirror/state";
import type { Draft } from "../../../state/drafts/draft";
import { reviewOf } from "../../../state/review/field";
import type { Replica } from "../../../state/sync/replica";
import { setUpEditor } from "../../editor";

/** Each comment's words, or "lock", with the passage that it is on, in text order. */
export function notesOf(state: EditorState): string[] {
  return reviewOf(state)
    .notes.toSorted((a, b) => a.from - b.from || a.to - b.to)
    .map(({ from, to, body }) => `${body.text ?? body.type}: ${state.sliceDoc(from, to)}`);
}

export class Page {
  readonly draft: Draft;
  readonly replica: Replica;

  constructor(draft: Draft) {
    setUpEditor(draft);
    this.draft = draft;
    this.replica = draft.replica;
  }

  get text(): string {
    return this.replica.state.doc.toString();
  }

  get pending(): number[] {
    return reviewOf(this.replica.state).pending.members.map(({ id }) => id);
  }

  get notes(): string[] {
    return notesOf(this.replica.state);
  }

  edit(spec: TransactionSpec): void {
    this.replica.transact(spec);
  }

  /** Where the first `words` stand. */
  find(words: string): { from: number; to: number } {
    const from = this.text.indexOf(words);
    if (from < 0) throw new Error(`no ${words} in ${this.text}`);
    return { from, to: from + words.length };
  }
}
