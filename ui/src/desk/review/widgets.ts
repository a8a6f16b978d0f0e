// What a suggestion adds to the page: its new words, a sign for a deleted break, the card's gap.

import { language } from "@codemirror/language";
import { type EditorView, WidgetType } from "@codemirror/view";
import type { SuggestionId } from "../../engine/protocol";
import { scriptOf } from "../../parts/script";
import { element } from "../text/elements";
import { headingClasses, typeset } from "../text/typeset";

export function changeAttributes(id: SuggestionId, current: boolean): Record<string, string> {
  return { class: current ? "change current" : "change", "data-id": String(id) };
}

/** New text, in paragraphs if it has several. White space alone is drawn with signs. */
function insertion(text: string, opensLine: boolean, markdown: boolean): HTMLElement {
  if (!text.trim()) return element("ins", "blank", text.replaceAll("\n", "¶"));
  const inserted = element("ins", "");
  const parts = text.split(/(\n\n?)/);
  for (const [index, part] of parts.entries()) {
    if (index % 2) {
      inserted.append(part === "\n" ? part : element("span", "parting", part));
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
    inserted.append(words);
  }
  return inserted;
}

export class Insertion extends WidgetType {
  constructor(
    private readonly text: string,
    private readonly replaces: boolean,
    protected readonly opensLine: boolean,
    /** For a suggestion that covers no text, and so has no mark around it to carry these. */
    private readonly attributes: Record<string, string>,
  ) {
    super();
  }

  override eq(other: Insertion): boolean {
    return (
      other.text === this.text &&
      other.replaces === this.replaces &&
      other.opensLine === this.opensLine &&
      JSON.stringify(other.attributes) === JSON.stringify(this.attributes)
    );
  }

  override get lineBreaks(): number {
    return this.text.trim() ? this.text.split("\n").length - 1 : 0;
  }

  protected words(text: string, markdown: boolean): HTMLElement {
    return insertion(text, this.opensLine, markdown);
  }

  toDOM({ state }: EditorView): HTMLElement {
    const words = this.words(this.text, state.facet(language) !== null);
    const holder = element("span", this.replaces ? "replacement" : "", words);
    for (const [name, value] of Object.entries(this.attributes)) holder.setAttribute(name, value);
    return holder;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

/** Whole blocks of Markdown change no marks of the writer's, so they are set as they would read. */
export class NewBlocks extends Insertion {
  protected override words(text: string): HTMLElement {
    return element("ins", "", typeset(text, true, this.opensLine));
  }
}

/**
 * A float as wide as the page. It cannot fit on its own visual line, so it drops below it, and the
 * rest of the paragraph flows on underneath with its line breaks unchanged.
 */
export class Gap extends WidgetType {
  override eq(): boolean {
    return true;
  }

  toDOM(): HTMLElement {
    return element("span", "", element("span", "card-gap"));
  }
}
