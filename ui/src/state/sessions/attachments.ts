// The images and PDFs that go with the next prompt.

import { signal } from "@preact/signals";
import type { Attachment } from "../../engine/protocol";
import { t } from "../../i18n";
import { base64Of } from "../../parts/base64";

export const ACCEPTED = ["image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf"];
/** The engine has its own limits. This one keeps a huge file from being read into the page. */
const MOST_MB = 20;

export interface Attached {
  name: string;
  /** Base64. A prompt that is sent while the file is being read waits for it. */
  data: Promise<string>;
}

export const attached = signal<readonly Attached[]>([]);
/** What the next prompt lacks and why: files of the last lot, or a passage that Reword could not find. */
export const leftOut = signal<readonly string[]>([]);

function leaveOut(reason: string): void {
  leftOut.value = [...leftOut.value, reason];
}

export function attach(files: Iterable<File>): void {
  // Files do not make up for a passage.
  leftOut.value = leftOut.value.filter((reason) => reason === t("round.reword_unselected"));
  for (const file of files) {
    const { name, type, size } = file;
    if (!ACCEPTED.includes(type)) leaveOut(t("attach.wrong_kind", { name }));
    else if (size > MOST_MB * 1e6) leaveOut(t("attach.too_large", { name, limit: MOST_MB }));
    else {
      const added = { name, data: base64Of(file) };
      attached.value = [...attached.value, added];
      added.data.catch(() => {
        detach(added);
        leaveOut(t("attach.unreadable", { name }));
      });
    }
  }
}

/** Until it is dropped, WebKitGTK shows a file as a link. One from a browser has its words too. */
export function carriesFiles({ types }: DataTransfer): boolean {
  return (
    types.includes("Files") || (types.includes("text/uri-list") && !types.includes("text/plain"))
  );
}

export function detach(file: Attached): void {
  attached.value = attached.value.filter((other) => other !== file);
}

export function fromContents({ name, data }: Attachment): Attached {
  return { name, data: Promise.resolve(data) };
}

export function contentsOf(files: readonly Attached[]): Promise<Attachment[]> {
  return Promise.all(files.map(async ({ name, data }) => ({ name, data: await data })));
}
