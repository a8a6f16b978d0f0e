// Copying plain text, and the files in a paste, on every platform.

import { request } from "../engine/client";

export async function copyText(plain: string): Promise<void> {
  const block = Object.assign(document.createElement("pre"), { textContent: plain });
  await request({ area: "shell", type: "copy", html: block.outerHTML, plain });
}

async function imagesOnClipboard(): Promise<File[]> {
  const items = await navigator.clipboard.read();
  const pngs = items.filter(({ types }) => types.includes("image/png"));
  const images = await Promise.all(pngs.map((item) => item.getType("image/png")));
  return images.map((image) => new File([image], "image.png", { type: image.type }));
}

/** Null for a paste of words. To be called while the event is being handled. */
export function pastedFiles({ clipboardData: pasted }: ClipboardEvent): Promise<File[]> | null {
  if (!pasted) return null;
  const words = pasted.getData("text/plain");
  // A word processor puts a picture of the copied words beside the words themselves.
  if (words && pasted.types.includes("text/html")) return null;
  if (pasted.files.length) return Promise.resolve([...pasted.files]);
  // WebKitGTK leaves an image out of the event.
  return words || pasted.types.includes("text/uri-list") ? null : imagesOnClipboard();
}
