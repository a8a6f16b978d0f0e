// Replays a drop that the window took for the page, so that it is handled as on any other system.

import type { EventIn } from "../engine/client";
import { t } from "../i18n";
import { toast } from "../parts/notices";

export function replayDrop({ x, y, files }: Extract<EventIn<"shell">, { type: "dropped" }>): void {
  const dataTransfer = new DataTransfer();
  for (const file of files) {
    if (file.type === "read") {
      const bytes = Uint8Array.from(atob(file.data), (byte) => byte.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], file.name, { type: file.media_type }));
    } else if (file.type === "too_large") {
      toast(t("attach.drop_too_large", { name: file.name, limit: file.limit_mb }));
    } else {
      toast(t("attach.unreadable", { name: file.name }));
    }
  }
  if (dataTransfer.files.length === 0) return;
  const drop = { dataTransfer, clientX: x, clientY: y, bubbles: true, cancelable: true };
  document.elementFromPoint(x, y)?.dispatchEvent(new DragEvent("drop", drop));
}
