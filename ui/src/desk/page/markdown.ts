// Styles Markdown over its untouched source. Marks show at the caret and under a suggestion.

import {
  deleteMarkupBackward,
  insertNewlineContinueMarkupCommand,
  pasteURLAsLink,
} from "@codemirror/lang-markdown";
import { syntaxTree } from "@codemirror/language";
import { type Extension, type Line, Prec } from "@codemirror/state";
import { Decoration, type EditorView, keymap } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { t } from "../../i18n";
import { keysLabel } from "../../parts/keys";
import { type Span, touching } from "../../parts/spans";
import { reviewOf } from "../../state/review/field";
import { hunksIn } from "../../state/review/overlay";
import { displayModeOf } from "../review/display";
import { type Decorations, decorate, visibleLines } from "../text/decorate";
import { sign } from "../text/elements";
import { markdownSyntax } from "../text/syntax";
import { endBlock } from "./format";
import { frontMatter } from "./frontMatter";
import { images, picture } from "./images";
import { links, targetOf } from "./links";
import { listKeys } from "./lists";
import { paste } from "./paste";
import { needsRestyle, revealsMarks } from "./reveal";
import { tables } from "./tables";

/** Indented code is left out: in a draft, four spaces far more often open a paragraph. */
const BLOCKS: Record<string, string> = {
  ATXHeading1: "heading title",
  SetextHeading1: "heading title",
  ATXHeading2: "heading section",
  SetextHeading2: "heading section",
  ATXHeading3: "heading",
  ATXHeading4: "heading",
  ATXHeading5: "heading",
  ATXHeading6: "heading",
  Blockquote: "quote",
  FencedCode: "code-block",
  GridTable: "source grid",
  MathBlock: "source formula",
  Footnote: "footnote",
  HTMLBlock: "source aside",
  FrontMatter: "source aside",
  LinkReference: "aside",
  CommentBlock: "aside",
};

const muted = Decoration.mark({ class: "mark" });
const hidden = Decoration.replace({});

/** For a link's address, since only insertions may be underlined. */
const arrow = Decoration.replace({ widget: sign("link-arrow") });
const emptyBox = Decoration.replace({ widget: sign("task-box") });
const tickedBox = Decoration.replace({ widget: sign("task-box ticked") });

const SPANS: Record<string, Decoration> = {
  Emphasis: Decoration.mark({ tagName: "em" }),
  StrongEmphasis: Decoration.mark({ tagName: "strong" }),
  InlineCode: Decoration.mark({ tagName: "code" }),
  Strikethrough: Decoration.mark({ tagName: "s" }),
  Math: Decoration.mark({ class: "math" }),
  Citation: Decoration.mark({ class: "citation" }),
  HTMLTag: muted,
  Comment: muted,
  CodeInfo: muted,
};

const HTML_IMAGE = /<img\s(?:[^<>]*?\s)?src\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]+))[^<>]*>/gi;

const caption = Decoration.mark({ class: "caption" });
const raised = Decoration.mark({ tagName: "sup" });

/** One drawing of the viewport. */
class Styler {
  readonly decorations: Decorations = [];
  private readonly lines: Line[];
  /** How many quotes and list items hold each line. */
  private readonly depths = new Map<Line, number>();

  constructor(private readonly view: EditorView) {
    this.lines = [...visibleLines(view)];
    // A node is entered once for each visible range that it reaches into.
    const seen = new Set<string>();
    for (const { from, to } of view.visibleRanges) {
      syntaxTree(view.state).iterate({
        from,
        to,
        enter: ({ node }) => {
          const key = `${node.name} ${node.from}`;
          if (!seen.has(key)) this.style(node);
          seen.add(key);
        },
      });
    }
    for (const [line, depth] of this.depths) this.indent(line, depth);
  }

  private style(node: SyntaxNode): void {
    const { name, from, to } = node;
    const { state } = this.view;
    // What loses its opening mark to a suggestion is plain in the result.
    const marked = name in SPANS || name.startsWith("ATXHeading");
    if (marked && displayModeOf(state) === "result" && this.changed({ from, to: from + 1 })) return;
    const block = BLOCKS[name];
    if (block) for (const line of touching(this.lines, from, to)) this.classify(line, block);
    const span = SPANS[name];
    if (span) this.decorations.push(span.range(from, to));

    const parent = node.parent ?? node;
    const line = state.doc.lineAt(from);
    switch (name) {
      case "Blockquote":
      case "ListItem":
        for (const held of touching(this.lines, from, to)) {
          this.depths.set(held, (this.depths.get(held) ?? 0) + 1);
        }
        break;
      case "HeaderMark":
        if (parent.name.startsWith("Setext")) this.classify(line, "underline");
        this.hideMark(this.withSpace(node), parent);
        break;
      case "QuoteMark":
        this.hideMark(this.withSpace(node), line);
        break;
      case "ListMark":
        this.listMark(node, line);
        break;
      case "TaskMarker": {
        const ticked = /x/i.test(state.sliceDoc(from, to));
        this.hideMark(this.withSpace(node), node, ticked ? tickedBox : emptyBox);
        break;
      }
      case "CodeMark":
        if (parent.name === "InlineCode") this.hideMark(node, parent);
        else this.decorations.push(muted.range(from, to));
        break;
      case "EmphasisMark":
      case "StrikethroughMark":
        this.hideMark(node, parent);
        break;
      case "Escape":
        this.hideMark({ from, to: from + 1 }, node);
        break;
      case "HorizontalRule":
        if (!revealsMarks(this.view, line)) this.classify(line, "rule");
        this.hideMark(node, line);
        break;
      case "Link":
        this.link(node);
        break;
      case "Image":
        this.image(node, line);
        break;
      case "HTMLTag":
      case "HTMLBlock":
        this.htmlImages(node);
        break;
      case "FootnoteReference":
      case "FootnoteLabel":
        this.footnoteMark(node);
        break;
    }
  }

  private classify(line: Line, classes: string): void {
    this.decorations.push(Decoration.line({ class: classes }).range(line.from));
  }

  private indent(line: Line, depth: number): void {
    const attributes = { style: `--depth: ${depth}` };
    this.decorations.push(Decoration.line({ class: "nested", attributes }).range(line.from));
    const spaces = { from: line.from, to: line.from + line.text.search(/[^ \t]|$/) };
    const code = syntaxTree(this.view.state).resolveInner(spaces.to, 1).name === "CodeText";
    if (!code && spaces.to > spaces.from) this.hideMark(spaces, { ...spaces, to: spaces.to - 1 });
  }

  private listMark(node: SyntaxNode, line: Line): void {
    const { from, to } = this.withSpace(node);
    const dash = node.matchContext(["BulletList", "ListItem"]) && !revealsMarks(this.view, node);
    this.classify(line, "item");
    const mark = Decoration.mark({ class: dash ? "list-mark dash" : "list-mark" });
    this.decorations.push(mark.range(from, to));
  }

  /** Brackets with no address, such as `[sic]`, stay as typed. */
  private link(node: SyntaxNode): void {
    const [open, close] = node.getChildren("LinkMark");
    const address = node.getChild("URL") ?? node.getChild("LinkLabel");
    if (!open || !close || !address || open.to === close.from || close.to === node.to) return;
    const target = targetOf(this.view.state, node);
    const title = t("desk.followHint", { address: target, key: keysLabel("Mod") });
    const link = Decoration.mark({ class: "link", attributes: { title } });
    this.decorations.push(link.range(open.to, close.from));
    this.hideMark(open, node);
    this.hideMark({ from: close.from, to: node.to }, node, arrow);
  }

  /** The picture stays whether or not its source shows, and the words in brackets are its caption. */
  private image(node: SyntaxNode, line: Line): void {
    const [open, close] = node.getChildren("LinkMark");
    if (!open || !close || close.to === node.to) return;
    const alone = !/[^\s>]/.test(line.text.slice(0, node.from - line.from));
    this.decorations.push(picture(targetOf(this.view.state, node), alone).range(node.from));
    if (open.to < close.from) this.decorations.push(caption.range(open.to, close.from));
    this.hideMark(open, node);
    this.hideMark({ from: close.from, to: node.to }, node);
  }

  /** As Typora writes a picture that has been resized. */
  private htmlImages(node: SyntaxNode): void {
    const { state } = this.view;
    for (const found of state.sliceDoc(node.from, node.to).matchAll(HTML_IMAGE)) {
      const tag = { from: node.from + found.index, to: node.from + found.index + found[0].length };
      const line = state.doc.lineAt(tag.from);
      const before = line.text.slice(0, tag.from - line.from);
      const alone = !before.replace(/<[^<>]*>/g, "").trim();
      const address = (found[1] ?? found[2] ?? found[3] ?? "").replaceAll("&amp;", "&");
      this.decorations.push(picture(address, alone).range(tag.from));
      this.hideMark(tag, tag);
    }
  }

  private footnoteMark(node: SyntaxNode): void {
    const end = node.to - (node.name === "FootnoteLabel" ? "]:" : "]").length;
    const label = { from: node.from + "[^".length, to: end };
    const look = revealsMarks(this.view, node) ? muted : raised;
    this.decorations.push(look.range(label.from, label.to));
    this.hideMark({ from: node.from, to: label.from }, node);
    this.hideMark({ from: end, to: node.to }, node);
  }

  private withSpace({ from, to }: Span): Span {
    return { from, to: this.view.state.sliceDoc(to, to + 1) === " " ? to + 1 : to };
  }

  /** Hides a mark unless the caret is in `around`, or a suggestion would change the mark. */
  private hideMark({ from, to }: Span, around: Span, away = hidden): void {
    const { state } = this.view;
    const changed = displayModeOf(state) !== "original" && this.changed({ from, to });
    // A plugin may not hide a line break.
    const shown = changed || revealsMarks(this.view, around) || state.doc.lineAt(from).to < to;
    this.decorations.push((shown ? muted : away).range(from, to));
  }

  private changed({ from, to }: Span): boolean {
    return hunksIn(reviewOf(this.view.state), from, to).length > 0;
  }
}

export const markdownEditing: Extension = [
  markdownSyntax,
  Prec.high(
    keymap.of([
      { key: "Enter", run: endBlock },
      { key: "Enter", run: insertNewlineContinueMarkupCommand({ nonTightLists: false }) },
      { key: "Backspace", run: deleteMarkupBackward },
    ]),
  ),
  keymap.of([listKeys]),
  decorate((view) => new Styler(view).decorations, { outdated: needsRestyle }),
  frontMatter,
  tables,
  images,
  paste,
  links,
  pasteURLAsLink,
];
