// Where a link or a footnote leads, and going there.

import type { EditorState, Extension, Line, Text } from "@codemirror/state";
import { EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { request } from "../../engine/client";
import { t } from "../../i18n";
import { MAC } from "../../parts/keys";
import { report, toast } from "../../parts/notices";
import { type Draft, draftOf } from "../../state/drafts/draft";
import { headingsOf } from "../../state/drafts/headings";
import { goToDraft, shownDraft } from "../../state/drafts/store";
import { drafts } from "../../state/workspace";
import { element } from "../text/elements";
import { nodesAt } from "../text/syntax";
import { typeset } from "../text/typeset";

const LEADING = new Set(["Link", "Autolink", "URL", "FootnoteReference", "FootnoteLabel"]);

const ABSOLUTE = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;

function firstLine(doc: Text, matches: (text: string) => boolean): Line | null {
  let number = 1;
  for (const text of doc.iterLines()) {
    if (matches(text)) return doc.line(number);
    number++;
  }
  return null;
}

/** Read from the text, because the end of a long draft may not have been parsed. */
function definitionOf(doc: Text, label: string): Line | null {
  const opening = `${label}:`.toLowerCase();
  return firstLine(doc, (text) => text.slice(0, opening.length).toLowerCase() === opening);
}

/** A link's or an image's address, or else the `[label]` that stands for it. */
export function targetOf(state: EditorState, node: SyntaxNode): string {
  const close = node.getChildren("LinkMark")[1];
  const urls = node.getChildren("URL");
  const url = urls.find(({ from }) => node.name === "Autolink" || from > (close?.from ?? 0));
  const label = node.getChild("LinkLabel");
  const { from, to } = url ?? (label && label.to - label.from > 2 ? label : node);
  return state.sliceDoc(from, to).replace(/^!|\[\]$/g, "");
}

/** Empty for a label that is not defined. */
export function addressOf(doc: Text, target: string): string {
  const defined = target.startsWith("[")
    ? definitionOf(doc, target)
        ?.text.slice(target.length + 1)
        .match(/<.*?>|\S+/)?.[0]
    : target;
  return defined?.replace(/^<(.*)>$/, "$1") ?? "";
}

function leadingAt(state: EditorState, position: number): SyntaxNode | undefined {
  const outermost = (side: 1 | -1): SyntaxNode | undefined =>
    nodesAt(state, position, side).findLast(({ name }) => LEADING.has(name));
  return outermost(1) ?? outermost(-1);
}

function moveTo(view: EditorView, anchor: number | undefined): boolean {
  if (anchor === undefined) return false;
  const effects = EditorView.scrollIntoView(anchor, { y: "center" });
  view.dispatch({ selection: { anchor }, effects, userEvent: "select" });
  view.focus();
  return true;
}

function slug(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** As typed where it is not percent-encoded, as in `100%.md`. */
function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function goToHeading(view: EditorView, fragment: string): boolean {
  const wanted = slug(decoded(fragment));
  return moveTo(view, headingsOf(view.state).find(({ title }) => slug(title) === wanted)?.at);
}

/** From the top of the workspace. One that leads out of it keeps its `..`, and so names no draft. */
function resolvePath(from: string, path: string): string {
  const names = path.startsWith("/") ? [] : from.split("/").slice(0, -1);
  for (const name of path.split("/")) {
    if (name === ".." && names.length && names.at(-1) !== "..") names.pop();
    else if (name && name !== ".") names.push(name);
  }
  return names.join("/").normalize();
}

async function openLinkedDraft(from: Draft, address: string): Promise<void> {
  const [file = "", heading] = address.split("#");
  const path = resolvePath(from.path.peek(), decoded(file));
  const entry = drafts.peek().find((one) => one.path.normalize() === path);
  if (!entry) return toast(t("desk.noSuchDraft", { path }));
  await goToDraft(entry.id);
  const draft = shownDraft.peek();
  if (!heading || draft?.id !== entry.id) return;
  await draft.loadOutline();
  if (draft === shownDraft.peek()) draft.whenMounted((view) => goToHeading(view, heading));
}

/** Opens a link or another draft, goes to a heading, or goes between a footnote and its mark. */
export function follow(view: EditorView, position = view.state.selection.main.head): boolean {
  const { state } = view;
  const node = leadingAt(state, position);
  if (!node) return false;
  const text = state.sliceDoc(node.from, node.to);
  if (node.name === "FootnoteReference") return moveTo(view, definitionOf(state.doc, text)?.to);
  if (node.name === "FootnoteLabel") {
    const mark = text.slice(0, -1);
    const line = firstLine(state.doc, (other) => other.includes(mark) && !other.startsWith(text));
    return moveTo(view, line ? line.from + line.text.indexOf(mark) + mark.length : undefined);
  }
  const address = addressOf(state.doc, targetOf(state, node));
  if (address.startsWith("#")) return goToHeading(view, address);
  if (!address) return false;
  const scheme = /^www\./.test(address) ? "https://" : /^[^:/]+@/.test(address) ? "mailto:" : "";
  const url = scheme + address;
  if (ABSOLUTE.test(url)) request({ area: "shell", type: "open_link", url }).catch(report);
  else openLinkedDraft(draftOf(state), address).catch(report);
  return true;
}

function footnoteAt({ state }: EditorView, position: number): Tooltip | null {
  const node = leadingAt(state, position);
  if (node?.name !== "FootnoteReference") return null;
  const label = state.sliceDoc(node.from, node.to);
  const line = definitionOf(state.doc, label);
  if (!line) return null;
  const rest = state.sliceDoc(line.from + label.length + 1, line.to + 600);
  const note = rest.split(/\n\s*\n|\n\[\^/)[0]?.replace(/\s+/g, " ") ?? "";
  const dom = element("div", "footnote-text", typeset(note.trim(), true, false));
  return { pos: node.from, end: node.to, above: true, create: () => ({ dom }) };
}

export const links: Extension = [
  hoverTooltip(footnoteAt, { hideOnChange: true }),
  EditorView.domEventHandlers({
    mousedown(event, view) {
      if (event.button !== 0 || !(MAC ? event.metaKey : event.ctrlKey)) return false;
      const position = view.posAtCoords(event);
      return position !== null && follow(view, position);
    },
  }),
];
