// Shows a comparison in a read-only editor, which draws only what is in view however long it is.

import { syntaxTree } from "@codemirror/language";
import { Compartment, EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { DiffBlock } from "../../engine/protocol";
import { t } from "../../i18n";
import { type Decorations, decorate } from "../text/decorate";
import { element, sign, Widget } from "../text/elements";
import { lines } from "../text/lines";
import { markdownSyntax } from "../text/syntax";
import type { Layout } from "./layout";

function fold({ count, onclick }: { count: number; onclick: () => void }): HTMLElement {
  const button = element("button", "fold beside", t("history.folded", { count }));
  return Object.assign(button, { title: t("history.unfold"), onclick });
}

const MARKS = {
  del: Decoration.mark({ tagName: "del" }),
  ins: Decoration.mark({ tagName: "ins" }),
};

function marksOf({ text, marks }: Layout): DecorationSet {
  const ranges = marks.map(({ kind, from, to }) => {
    // A line break has no ink to strike or underline.
    if (text.slice(from, to).replaceAll("\n", "")) return MARKS[kind].range(from, to);
    return Decoration.widget({ widget: sign(`break ${kind}`, "¶") }).range(from);
  });
  return Decoration.set(ranges, true);
}

function foldsOf({ folds }: Layout, open: Reading["open"]): DecorationSet {
  const ranges = folds.map(({ at, paragraphs, passage }) => {
    const props = { count: paragraphs, onclick: () => open(passage) };
    const widget = new Widget(fold, props, { ownEvents: true });
    return Decoration.replace({ widget, block: true }).range(at);
  });
  return Decoration.set(ranges);
}

const HEADINGS: Record<string, string> = { ATXHeading1: "title", ATXHeading2: "section" };
const SPANS: Record<string, Decoration> = {
  Emphasis: Decoration.mark({ tagName: "em" }),
  StrongEmphasis: Decoration.mark({ tagName: "strong" }),
};
const hidden = Decoration.replace({});

/** Only headings and emphasis, and never hiding a mark that changed: no change may go unseen. */
function styled(marks: DecorationSet): Extension {
  function untouched(from: number, to: number): boolean {
    let touched = false;
    marks.between(from, to, (start, end) => {
      touched ||= start < to && end > from;
    });
    return !touched;
  }

  return decorate(({ state, viewport }) => {
    const decorations: Decorations = [];
    syntaxTree(state).iterate({
      ...viewport,
      enter({ name, from, to, node }) {
        const line = state.doc.lineAt(from);
        const span = SPANS[name];
        if (span) decorations.push(span.range(from, to));
        if (name.startsWith("ATXHeading")) {
          const heading = Decoration.line({ class: `heading ${HEADINGS[name] ?? ""}` });
          decorations.push(heading.range(line.from));
        }
        const opensHeading = name === "HeaderMark" && node.parent?.from === from;
        if ((opensHeading || name === "EmphasisMark") && untouched(from, to)) {
          decorations.push(hidden.range(from, opensHeading ? Math.min(to + 1, line.to) : to));
        }
      },
    });
    return decorations;
  });
}

const pointer = new Compartment();
const wash = Decoration.mark({ class: "current" });

export function pointAt(view: EditorView, { from, to }: Layout["changes"][number]): void {
  const washed = Decoration.set(from < to ? wash.range(from, to) : []);
  const pointed = pointer.reconfigure(EditorView.outerDecorations.of(washed));
  view.dispatch({ effects: [pointed, EditorView.scrollIntoView(from, { y: "center" })] });
}

interface Reading {
  layout: Layout;
  markdown: boolean;
  open: (fold: DiffBlock) => void;
  scrollTo?: StateEffect<unknown>;
}

export function reader(parent: HTMLElement, reading: Reading): EditorView {
  const { layout, markdown, open, scrollTo } = reading;
  const marks = marksOf(layout);
  return new EditorView({
    parent,
    scrollTo,
    doc: layout.text,
    extensions: [
      // The layout's offsets hold only if no other line ending is read as one.
      EditorState.lineSeparator.of("\n"),
      EditorView.editable.of(false),
      EditorView.contentAttributes.of({ "aria-label": t("history.compare"), tabindex: "0" }),
      EditorView.lineWrapping,
      EditorView.decorations.of(marks),
      EditorView.decorations.of(foldsOf(layout, open)),
      pointer.of([]),
      lines,
      markdown ? [markdownSyntax, styled(marks)] : [],
    ],
  });
}
