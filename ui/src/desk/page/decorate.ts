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

/** Draws again when the text or the viewport changes, or when `outdated` says so. */
export function decorate(
  draw: (view: EditorView) => Decorations,
  outdated: (update: ViewUpdate) => boolean = () => false,
  layer: "inner" | "outer" = "inner",
): Extension {
  return ViewPlugin.fromClass(
    class {
      decorations: DecorationSet;
      private due = false;

      constructor(view: EditorView) {
        this.decorations = Decoration.set(draw(view), true);
      }

      update(update: ViewUpdate): void {
        this.due ||= update.docChanged || update.viewportChanged || outdated(update);
        if (update.view.compositionStarted) {
          this.decorations = this.decorations.map(update.changes);
        } else if (this.due) {
          this.decorations = Decoration.set(draw(update.view), true);
          this.due = false;
        }
      }
    },
    {
      provide: (plugin) =>
        (layer === "outer" ? EditorView.outerDecorations : EditorView.decorations).of(
          (view) => view.plugin(plugin)?.decorations ?? Decoration.none,
        ),
    },
  );
}
