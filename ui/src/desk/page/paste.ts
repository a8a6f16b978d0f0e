// Decides what a paste into a draft is: images, rich text, or text for CodeMirror to take.

import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { pastedFiles } from "../../parts/clipboard";
import { report } from "../../parts/notices";
import { pastePlaces, pasteRich, takesOnlyText } from "../publish/paste";
import { insertImages, isImage } from "./images";

/** An address that is copied as a link is still meant as an address. */
const ADDRESS = /^(?:https?:\/\/|mailto:|www\.)\S+$/;

function pasting(takesImages: boolean): Extension {
  return [
    pastePlaces,
    EditorView.domEventHandlers({
      paste(event, view) {
        const html = event.clipboardData?.getData("text/html") ?? "";
        const plain = event.clipboardData?.getData("text/plain") ?? "";
        const rich = html !== "" && !ADDRESS.test(plain.trim()) && !takesOnlyText(view.state);
        const files = takesImages && pastedFiles(event);
        if (!files && !rich) return false;
        const take = async (): Promise<void> => {
          const pictures = files ? (await files).filter(isImage) : [];
          if (pictures.length) await insertImages(view, pictures);
          else if (rich) await pasteRich(view, html, plain);
        };
        take().catch(report);
        return true;
      },
    }),
  ];
}

export const paste = pasting(true);

/** Even a plain draft needs the HTML: the clipboard's own text has 5 mg for 5 μg in Symbol. */
export const plainPaste = pasting(false);
