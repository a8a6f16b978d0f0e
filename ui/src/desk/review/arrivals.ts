// Helps the writer find a round's first suggestion when it lands out of sight.

import type { Extension } from "@codemirror/state";
import { EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { SuggestionId, SuggestionView } from "../../engine/protocol";
import { reviewOf } from "../../state/review/field";
import { groupOf } from "./commands";

/** A new suggestion that the bar points to, because scrolling to it would have been rude. */
export const unseen = signal<{ id: SuggestionId; side: "above" | "below" } | null>(null);

/** For this long after a key or a scroll, the writer is taken to be busy with the page. */
const BUSY_MS = 4000;

function roundOf(suggestion: SuggestionView): string {
  return groupOf("round", suggestion);
}

function sideOf(view: EditorView, position: number): "above" | "below" | null {
  const frame = view.scrollDOM.getBoundingClientRect();
  const block = view.lineBlockAt(position);
  const top = view.coordsAtPos(position)?.top ?? view.documentTop + block.top;
  if (top < frame.top) return "above";
  return top + view.defaultLineHeight > frame.bottom ? "below" : null;
}

class Arrivals {
  private readonly rounds: Set<string>;
  private newest: SuggestionId;
  private busyUntil = 0;

  constructor(private readonly view: EditorView) {
    const { pending, stale } = reviewOf(view.state);
    const known = [...pending.members, ...stale];
    this.rounds = new Set(known.map(roundOf));
    this.newest = known.reduce((newest, { id }) => Math.max(newest, id), -1);
  }

  update({ startState, state, docChanged }: ViewUpdate): void {
    if (docChanged) this.touch();
    const { pending, current } = reviewOf(state);
    if (current !== null) unseen.value = null;
    if (pending.members === reviewOf(startState).pending.members) return;
    const arrived = pending.members.filter(({ id }) => id > this.newest);
    const first = arrived.find((suggestion) => !this.rounds.has(roundOf(suggestion)));
    for (const suggestion of arrived) {
      this.rounds.add(roundOf(suggestion));
      this.newest = Math.max(this.newest, suggestion.id);
    }
    this.look(first?.id ?? unseen.peek()?.id, first !== undefined);
  }

  destroy(): void {
    unseen.value = null;
  }

  touch(): void {
    this.busyUntil = performance.now() + BUSY_MS;
  }

  /** Sees where a suggestion lies, and scrolls to it if it `may` and nobody is using the page. */
  look(id: SuggestionId | undefined, may: boolean): void {
    if (id === undefined) return;
    const { view } = this;
    view.requestMeasure({
      read: () => {
        const from = reviewOf(view.state).pending.find(id)?.from;
        const side = from === undefined ? null : sideOf(view, from);
        const inUse =
          view.dom.contains(document.activeElement) || performance.now() < this.busyUntil;
        const scrolls = side !== null && may && !inUse;
        unseen.value = side && !scrolls ? { id, side } : null;
        if (!scrolls || from === undefined) return;
        // A view takes no transaction while it measures.
        const effects = EditorView.scrollIntoView(from, { y: "center" });
        queueMicrotask(() => view.dispatch({ effects }));
      },
    });
  }
}

export const arrivals: Extension = ViewPlugin.fromClass(Arrivals, {
  eventObservers: {
    wheel() {
      this.touch();
    },
    scroll() {
      this.look(unseen.peek()?.id, false);
    },
  },
});
