// Asks for a Word file, hands it to the engine, and shows what came of it.

import { request } from "../../engine/client";
import type { ImportReport } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { toast, toastWhile } from "../../parts/notices";
import { flushTyping, goToDraft, showSuggestion } from "../../state/drafts/store";
import { sheet } from "../../state/exchange";
import { historyOpen } from "../../state/panes";
import { openEntry } from "../../state/workspace";

let busy = false;

export function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

export async function goToFirst({ draft, suggestions: [first] }: ImportReport): Promise<void> {
  if (draft === null) return;
  historyOpen.value = false;
  await goToDraft(draft);
  if (first !== undefined) showSuggestion(first);
}

async function receive(
  type: "imported" | "brought_back",
  bring: (file: string, chinese: boolean) => Promise<ImportReport>,
): Promise<void> {
  if (busy) return;
  busy = true;
  try {
    const drafts = type === "brought_back";
    const path = await request({ area: "shell", type: "pick_file", drafts, word: true });
    if (path === null) return;
    const file = fileName(path);
    const reading = flushTyping().then(() => bring(path, language.value === "zh"));
    const brought = await toastWhile(t("exchange.reading", { file }), reading);
    const { people, unplaced, losses } = brought;
    if (type === "imported") await goToFirst({ ...brought, suggestions: [] });
    if ([people, unplaced, losses].some((list) => list.length > 0)) {
      sheet.value = { type: "report", outcome: { type, file, ...brought } };
    } else {
      toast(t(type === "imported" ? "exchange.imported" : "exchange.nothing_new", { file }));
    }
  } finally {
    busy = false;
  }
}

export function importInto(folder: string): Promise<void> {
  return receive("imported", (file, chinese) =>
    request({ area: "exchange", type: "import", file, folder, chinese }),
  );
}

export function bringBackTo(named: string | null): Promise<void> {
  const into = named ?? openEntry.value?.path ?? "";
  const anywhere = named === null;
  return receive("brought_back", (file, chinese) =>
    request({ area: "exchange", type: "reimport", file, into, anywhere, chinese }),
  );
}
