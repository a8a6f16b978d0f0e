// Decorates the viewport alone, and holds still while an input method is composing.

import type { Extension, Range } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

export type Decorations = Range<Decoration>[];

/** The lines that are drawn, each once. A very long one is drawn only in part. */
export function* visibleLines({ state, visibleRanges }: EditorView) {
  let position = 0;
  for (const { from, to } of visibleRanges) {
    position = Math.max(position, from);
    while (position <= to) {
      const line = state.doc.lineAt(position);
      yield line;
      position = line.to + 1;
    }
  }
}

interface Options {
  /** Whether to draw again although the text and the viewport are the same. */
  outdated?: (update: ViewUpdate) => boolean;
  /** Whether a change to the text only moves what is drawn. */
  onlyMoves?: (update: ViewUpdate) => boolean;
  layer?: "inner" | "outer";
}

/** Draws again when the text or the viewport changes. */
export function decorate(
  draw: (view: EditorView) => Decorations,
  { outdated, onlyMoves, layer = "inner" }: Options = {},
): Extension {
  const isDue = (update: ViewUpdate): boolean =>
    update.viewportMoved || (update.docChanged && !onlyMoves?.(update)) || !!outdated?.(update);
  const facet = layer === "outer" ? EditorView.outerDecorations : EditorView.decorations;
  return ViewPlugin.fromClass(
    class {
      decorations: DecorationSet;
      private due = false;

      constructor(view: EditorView) {
        this.decorations = Decoration.set(draw(view), true);
      }

      update(update: ViewUpdate): void {
        this.due ||= isDue(update);
        if (this.due && !update.view.compositionStarted) {
          this.decorations = Decoration.set(draw(update.view), true);
          this.due = false;
        } else {
          this.decorations = this.decorations.map(update.changes);
        }
      }
    },
    {
      provide: (plugin) => facet.of((view) => view.plugin(plugin)?.decorations ?? Decoration.none),
    },
  );
}
