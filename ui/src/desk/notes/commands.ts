// What the writer can do with notes: lock and unlock, and write, edit, resolve and reopen a comment.

import { isolateHistory } from "@codemirror/commands";
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { request } from "../../engine/client";
import type { NoteId, NoteView } from "../../engine/protocol";
import { report } from "../../parts/notices";
import type { Span } from "../../parts/spans";
import { draftOf } from "../../state/drafts/draft";
import { commentEdit, type Removal, removal, reviewOf, setCurrent } from "../../state/review/field";
import type { CommandTarget } from "../../state/review/focus";
import { caretParagraph } from "../text/paragraph";

/** The passage of a note that Rust does not have yet, or of a comment that is being edited. */
export interface PendingNote extends Span {
  readonly type: "lock" | "comment";
  readonly editing?: { readonly note: NoteId; readonly former: string };
}

const setPendingNote = StateEffect.define<PendingNote | null>();

export const pendingNote = StateField.define<PendingNote | null>({
  create: () => null,
  update(before, { effects, changes, docChanged }) {
    for (const effect of effects) if (effect.is(setPendingNote)) return effect.value;
    if (!before || !docChanged) return before;
    const from = changes.mapPos(before.from, 1);
    return { ...before, from, to: Math.max(from, changes.mapPos(before.to, -1)) };
  },
});

/** The passage that a comment is being written on. */
export function commentingOf(state: EditorState): PendingNote | null {
  const passage = state.field(pendingNote);
  return passage?.type === "comment" ? passage : null;
}

/** The selection without the white space at its ends, or else the caret's paragraph. */
function passageOf(state: EditorState): Span | null {
  const { main } = state.selection;
  const { from, to } = main.empty ? caretParagraph(state) : main;
  const text = state.sliceDoc(from, to);
  const start = to - text.trimStart().length;
  return start < to ? { from: start, to: from + text.trimEnd().length } : null;
}

function notesAround(state: EditorState, type: NoteView["body"]["type"]): NoteView[] {
  const { from, to } = state.selection.main;
  return reviewOf(state).notes.filter(
    (note) => note.body.type === type && note.from <= from && to <= note.to,
  );
}

/** Resolves once Rust has the note. If it fails, a comment's words stay where they were typed. */
async function addNote(view: EditorView, text: string): Promise<void> {
  const { id, replica } = draftOf(view.state);
  await replica.atSameVersion(async (state, version) => {
    const passage = state.field(pendingNote);
    if (!passage) return true;
    const { from, to } = passage;
    const place = { area: "draft", draft: id, version, from, to } as const;
    return passage.type === "lock"
      ? request({ ...place, type: "lock" })
      : request({ ...place, type: "comment", text });
  });
  const { state } = replica;
  const selection = { anchor: state.selection.main.head };
  // Left selected, the passage would go with the next prompt and fence it in.
  replica.transact({ effects: setPendingNote.of(null), selection });
}

/** Locks the selection or the caret's paragraph, or unlocks it if it is locked. */
export function toggleLock(view: EditorView): void {
  const locks = notesAround(view.state, "lock").map(({ id }) => id);
  const passage = passageOf(view.state);
  if (locks.length) {
    remove(view, "unlock", locks);
  } else if (passage && !commentingOf(view.state)) {
    view.dispatch({ effects: setPendingNote.of({ type: "lock", ...passage }) });
    addNote(view, "").catch(report);
  }
}

/** Opens a new comment on the selection, or goes to the one that the caret is in. */
export function writeComment(view: EditorView): void {
  const { state } = view;
  const [known] = state.selection.main.empty ? notesAround(state, "comment") : [];
  const passage = passageOf(state);
  if (known) focusNote(view, known.id);
  else if (passage) openComment(view, { type: "comment", ...passage });
}

export function editComment(view: EditorView, { id, from, to }: NoteView, former: string): void {
  openComment(view, { type: "comment", from, to, editing: { note: id, former } });
}

function reveal(position: number): StateEffect<unknown> {
  return EditorView.scrollIntoView(position, { yMargin: 120 });
}

function openComment(view: EditorView, opened: PendingNote): void {
  view.dispatch({ effects: [setPendingNote.of(opened), setCurrent.of(null), reveal(opened.to)] });
  view.dom.querySelector<HTMLElement>(".new-comment textarea")?.focus({ preventScroll: true });
}

/** With no words, or the same as before, nothing changes. */
export async function finishComment(view: EditorView, written: string): Promise<void> {
  const [text, editing] = [written.trim(), commentingOf(view.state)?.editing];
  if (!text || text === editing?.former) view.dispatch({ effects: setPendingNote.of(null) });
  else if (editing) decide(view, [commentEdit.of({ ...editing, text }), setPendingNote.of(null)]);
  else await addNote(view, text);
  view.focus();
}

export function focusNote(view: EditorView, id: NoteId): void {
  view.dom.querySelector<HTMLElement>(`.margin-note[data-note="${id}"]`)?.focus();
}

function decide({ dispatch, state }: CommandTarget, effects: StateEffect<unknown>[]): void {
  dispatch(state.update({ effects, annotations: isolateHistory.of("full") }));
}

export function remove(target: CommandTarget, type: Removal["type"], ids: NoteId[]): void {
  decide(target, [removal.of({ type, ids, undone: false })]);
}

/** Puts a resolved comment back in the margin, and goes to it. */
export async function reopen(view: EditorView, id: NoteId): Promise<void> {
  decide(view, [removal.of({ type: "resolve", ids: [id], undone: true })]);
  view.focus();
  const { replica } = draftOf(view.state);
  await replica.flush();
  const note = reviewOf(replica.state).notes.find((one) => one.id === id);
  if (note) replica.transact({ effects: reveal(note.to) });
}
