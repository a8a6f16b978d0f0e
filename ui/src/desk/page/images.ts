// Shows a draft's local images, and saves one that is pasted or dropped. Nothing remote is loaded.

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin } from "@codemirror/view";
import { request } from "../../engine/client";
import { describe, t } from "../../i18n";
import { base64Of } from "../../parts/base64";
import { report } from "../../parts/notices";
import { draftOf } from "../../state/drafts/draft";
import { element, icon, Widget } from "../text/elements";
import { addressOf } from "./links";

const REMOTE = /^(?:[a-z][a-z\d+.-]+:|\/\/)/i;
const MOST_KEPT = 24;

const shown = ViewPlugin.define(() => ({
  /** The last images, so that one which scrolls back into view has its height at once. */
  images: new Map<string, string>(),
  /** Just pasted: as they appear, they push the caret down the page. */
  awaited: new Set<string>(),
}));

function placeholder(address: string, why: string): HTMLElement {
  const name = element("span", "one-line", address);
  return Object.assign(element("span", "placeholder beside", icon("image"), name), { title: why });
}

function framed(
  { target, alone }: { target: string; alone: boolean },
  view: EditorView,
): HTMLElement {
  const frame = element("span", alone ? "picture alone" : "picture");
  const source = addressOf(view.state.doc, target) || target;
  const kept = view.plugin(shown)?.images;
  const show = (src: string): void => {
    // The words between the brackets follow as text, and describe it.
    const image = Object.assign(new Image(), { src, alt: "", draggable: false });
    image.addEventListener("load", () => {
      if (view.plugin(shown)?.awaited.delete(source)) view.dispatch({ scrollIntoView: true });
      else view.requestMeasure();
    });
    image.addEventListener("error", () => {
      frame.replaceChildren(placeholder(source, t("desk.image.damaged")));
    });
    frame.replaceChildren(image);
  };
  const load = async (): Promise<void> => {
    const draft = draftOf(view.state).id;
    const data = await request({ area: "draft", type: "image", draft, source });
    kept?.set(source, data);
    for (const old of [...(kept?.keys() ?? [])].slice(0, -MOST_KEPT)) kept?.delete(old);
    show(data);
  };

  const known = kept?.get(source);
  const remote = REMOTE.test(source);
  if (known) show(known);
  else frame.append(placeholder(source, remote ? t("desk.image.remote") : ""));
  if (!known && !remote) {
    load().catch((problem) => frame.replaceChildren(placeholder(source, describe(problem))));
  }
  return frame;
}

/** One that is `alone` opens its line, and takes the width of the page. */
export function picture(target: string, alone: boolean): Decoration {
  return Decoration.widget({ widget: new Widget(framed, { target, alone }), side: -1 });
}

/** Each becomes a paragraph at the caret, even if the draft has left the page meanwhile. */
export async function insertImages(view: EditorView, files: readonly File[]): Promise<void> {
  const { id, replica } = draftOf(view.state);
  for (const file of files) {
    const data = await base64Of(file);
    const path = await request({ area: "draft", type: "paste_image", draft: id, data });
    view.plugin(shown)?.awaited.add(path);
    const { state } = replica;
    const at = state.selection.main.to;
    const before = /[^\n]\n?$/.exec(state.sliceDoc(Math.max(0, at - 2), at))?.[0].length ?? 3;
    const text = `${"\n".repeat(3 - before)}![](${path})\n`;
    const runsOn = /[^\n]/.test(state.sliceDoc(at, at + 1));
    replica.transact({
      changes: { from: at, insert: runsOn ? `${text}\n` : text },
      selection: { anchor: at + text.length },
      scrollIntoView: true,
      userEvent: "input.paste",
    });
  }
}

export function isImage({ type }: File): boolean {
  return type.startsWith("image/");
}

export const images: Extension = [
  shown,
  EditorView.domEventHandlers({
    drop(event, view) {
      const files = [...(event.dataTransfer?.files ?? [])].filter(isImage);
      if (!files.length) return false;
      view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
      view.focus();
      insertImages(view, files).catch(report);
      return true;
    },
  }),
];
