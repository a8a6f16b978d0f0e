// Marks the passages of notes in the text: a tint for a lock or a fence, an icon after a comment.

import { type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type EditorView, type ViewUpdate } from "@codemirror/view";
import type { NoteId, NoteView } from "../../engine/protocol";
import type { Span } from "../../parts/spans";
import { reviewOf } from "../../state/review/field";
import { type Decorations, decorate, visibleLines } from "../text/decorate";
import { element, icon, Widget } from "../text/elements";
import { commentingOf, focusNote } from "./commands";

/** Names the comment that is being read, whose passage is then tinted. */
export const setReading = StateEffect.define<NoteId | null>();

const reading = StateField.define<NoteId | null>({
  create: () => null,
  update(before, { effects }) {
    for (const effect of effects) if (effect.is(setReading)) return effect.value;
    return before;
  },
});

function commentIcon({ id }: { id: NoteId }, view: EditorView): HTMLElement {
  const tie = element("span", "tie", icon("comment"));
  tie.addEventListener("mousedown", (event) => {
    event.preventDefault();
    focusNote(view, id);
  });
  return tie;
}

/** A fence longer than this is a pass's section, or too much to be pointed out by a tint. */
const LONGEST_FENCE = 3000;

function tint(name: string, { from, to }: Span): Decorations {
  return from < to ? [Decoration.mark({ class: name }).range(from, to)] : [];
}

/** Whole paragraphs are tinted as one block, and anything less word by word. */
function lock(view: EditorView, { from, to }: Span): Decorations {
  const { doc } = view.state;
  const [first, last] = [doc.lineAt(from), doc.lineAt(to)];
  const outside = [first.text.slice(0, from - first.from), last.text.slice(to - last.from)];
  if (outside.some((text) => /[^\s>#*_]/.test(text))) return tint("locked", { from, to });
  return [...visibleLines(view)]
    .filter((line) => line.from >= first.from && line.to <= last.to)
    .map(({ from }) => {
      const ends = `${from === first.from ? " opens" : ""}${from === last.from ? " closes" : ""}`;
      return Decoration.line({ class: `locked${ends}` }).range(from);
    });
}

/** Shows what the writer selected for a round. A pass fences every section, which says nothing. */
function fence({ state }: EditorView, span: Span): Decorations {
  const fences = reviewOf(state).notes.filter(({ body }) => body.type === "fence");
  return fences.length === 1 && span.to - span.from <= LONGEST_FENCE ? tint("fenced", span) : [];
}

export function notesInView({ state, viewport }: EditorView): NoteView[] {
  return reviewOf(state)
    .notes.filter(({ from, to }) => to >= viewport.from && from <= viewport.to)
    .sort((a, b) => a.to - b.to || a.id - b.id);
}

function draw(view: EditorView): Decorations {
  const commenting = commentingOf(view.state);
  const decorations = notesInView(view).flatMap((note): Decorations => {
    if (note.body.type === "lock") return lock(view, note);
    if (note.body.type === "fence") return fence(view, note);
    const widget = new Widget(commentIcon, { id: note.id }, { ownEvents: true });
    const tie = Decoration.widget({ widget, side: -1 }).range(note.to);
    return note.id === view.state.field(reading) ? [tie, ...tint("commented", note)] : [tie];
  });
  return commenting ? [...decorations, ...tint("commented", commenting)] : decorations;
}

function outdated({ startState, state }: ViewUpdate): boolean {
  return (
    reviewOf(startState).notes !== reviewOf(state).notes ||
    commentingOf(startState) !== commentingOf(state) ||
    startState.field(reading) !== state.field(reading)
  );
}

export const tints: Extension = [reading, Prec.lowest(decorate(draw, { outdated }))];
