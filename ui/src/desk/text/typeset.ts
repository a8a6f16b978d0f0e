// Sets a piece of text that is not in the draft as the page would set it.

import type { SyntaxNode } from "@lezer/common";
import { scriptOf } from "../../parts/script";
import { element } from "./elements";
import { markdownSyntax } from "./syntax";

const TAGS: Record<string, string> = {
  Emphasis: "em",
  StrongEmphasis: "strong",
  InlineCode: "code",
  FencedCode: "code",
  Strikethrough: "s",
};

export function headingClasses(level: number | undefined): string {
  return level ? `as-heading ${["as-title", "as-section"][level - 1] ?? ""}` : "";
}

const CLASSES: Record<string, string> = {
  Blockquote: "as-quote",
  ListMark: "list-mark",
};

/** These take the space after them along. */
const LINE_MARKS = new Set(["HeaderMark", "QuoteMark", "ListMark"]);
const UNSEEN = new Set([
  "HeaderMark",
  "QuoteMark",
  "EmphasisMark",
  "StrikethroughMark",
  "CodeMark",
]);

function plain(text: string): (Node | string)[] {
  const parts = text.split(/(\n\n)/);
  return parts.map((part, index) => (index % 2 ? element("span", "parting", part) : part));
}

/** What lies in `from..to` of a node, with its children set in their turn. */
function inside(
  text: string,
  node: SyntaxNode,
  from: number,
  to: number,
  opensLine = true,
): (Node | string)[] {
  const parts: (Node | string)[] = [];
  let position = from;
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child.from < from || child.to > to) continue;
    parts.push(...plain(text.slice(position, child.from)));
    if (!UNSEEN.has(child.name)) parts.push(styled(text, child, opensLine));
    position = child.to + Number(LINE_MARKS.has(child.name) && text[child.to] === " ");
  }
  return [...parts, ...plain(text.slice(position, to))];
}

function styled(text: string, node: SyntaxNode, opensLine: boolean): HTMLElement {
  const { name, from, to } = node;
  const [open, close] = node.getChildren("LinkMark");
  if (name === "Link" && open && close && node.getChild("URL")) {
    return element("span", "link link-arrow", ...inside(text, node, open.to, close.from));
  }
  const bullet = node.matchContext(["BulletList", "ListItem"]) && name === "ListMark";
  const heading = headingClasses(Number(/^ATXHeading(\d)$/.exec(name)?.[1]));
  // What goes on from the draft's line, or leads into it, takes that line's type.
  const isOwnLine =
    node.parent?.type.isTop &&
    text.includes("\n") &&
    (opensLine ? to < text.length || heading : from > 0);
  const classes = `${isOwnLine ? "own-line " : ""}${CLASSES[name] ?? heading}`;
  const made = element(TAGS[name] ?? "span", classes);
  for (const part of bullet ? ["–"] : inside(text, node, from, to)) made.append(part);
  return made;
}

/** In the middle of a line, a leading `#` or `1.` is only text. */
export function typeset(text: string, markdown: boolean, opensLine: boolean): HTMLElement {
  const source = opensLine ? text : `.${text}`;
  const whole = element("span", "new-words");
  const top = markdown && markdownSyntax.parser.parse(source).topNode;
  const set = top ? inside(source, top, 0, source.length, opensLine) : plain(source);
  for (const part of set) whole.append(part);
  if (!opensLine) dropFirstLetter(whole);
  // A word or two takes the face of the line around it; a passage has its own.
  const script = text.length > 40 ? scriptOf(text) : null;
  if (script) whole.lang = script;
  return whole;
}

function dropFirstLetter(whole: HTMLElement): void {
  whole.normalize();
  const first = document.createTreeWalker(whole, NodeFilter.SHOW_TEXT).nextNode();
  if (first instanceof Text) first.deleteData(0, 1);
}
