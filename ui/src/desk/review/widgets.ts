// What a suggestion adds to the page: its new words, and the card's gap.

import { language } from "@codemirror/language";
import type { EditorView, WidgetType } from "@codemirror/view";
import type { SuggestionId } from "../../engine/protocol";
import { scriptOf } from "../../parts/script";
import { element, Widget } from "../text/elements";
import { headingClasses, typeset } from "../text/typeset";

export function changeAttributes(id: SuggestionId, current: boolean): Record<string, string> {
  return { class: current ? "change current" : "change", "data-id": String(id) };
}

/** New text, in paragraphs if it has several. White space alone is drawn with signs. */
function inserted(text: string, opensLine: boolean, markdown: boolean): HTMLElement {
  if (!text.trim()) return element("ins", "blank", text.replaceAll("\n", "¶"));
  const whole = element("ins", "");
  const parts = text.split(/(\n\n?)/);
  for (const [index, part] of parts.entries()) {
    if (index % 2) {
      whole.append(part === "\n" ? part : element("span", "parting", part));
      continue;
    }
    // What goes on from the draft's line, or leads into it, takes that line's type.
    const opens = index > 0 || opensLine;
    const heading = markdown && opens ? headingClasses(/^#{1,6}(?= )/.exec(part)?.[0].length) : "";
    const isOwnLine = opens && (index < parts.length - 1 || !opensLine || heading !== "");
    const words = element("span", isOwnLine ? `own-line ${heading}` : "", part);
    // A word or two takes the face of the line around it; a passage has its own.
    const script = parts.length > 1 || text.length > 40 ? scriptOf(part) : null;
    if (script) words.lang = script;
    whole.append(words);
  }
  return whole;
}

interface Insertion {
  text: string;
  replaces: boolean;
  opensLine: boolean;
  /** Whole blocks of Markdown change no marks of the writer's, so they are set as they would read. */
  blocks: boolean;
  /** Only for a suggestion that covers no text, and so has no mark around it to carry these two. */
  id: SuggestionId | null;
  current: boolean;
}

function draw(props: Insertion, { state }: EditorView): HTMLElement {
  const { text, replaces, opensLine, blocks, id, current } = props;
  const words = blocks
    ? element("ins", "", typeset(text, true, opensLine))
    : inserted(text, opensLine, state.facet(language) !== null);
  const holder = element("span", replaces ? "replacement" : "", words);
  const attributes = id === null ? {} : changeAttributes(id, current);
  for (const [name, value] of Object.entries(attributes)) holder.setAttribute(name, value);
  return holder;
}

export function insertion(props: Insertion): WidgetType {
  const lineBreaks = props.text.trim() ? props.text.split("\n").length - 1 : 0;
  return new Widget(draw, props, { lineBreaks });
}

/**
 * A float as wide as the page. It cannot fit on its own visual line, so it drops below it, and the
 * rest of the paragraph flows on underneath with its line breaks unchanged.
 */
export const cardGap = new Widget(
  () => element("span", "", element("span", "card-gap")),
  {},
  { ownEvents: true },
);
