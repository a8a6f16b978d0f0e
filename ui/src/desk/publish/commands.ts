// The commands that copy a draft as rich text, and the one that pastes without any formatting.

import { request } from "../../engine/client";
import type { Destination } from "../../engine/protocol";
import { t } from "../../i18n";
import { toast } from "../../parts/notices";
import { registerCommands } from "../../state/commands";
import { flushTyping, onPage, shownDraft } from "../../state/drafts/store";
import { reviewOf } from "../../state/review/field";
import { copyNotice } from "./notice";

async function copy(destination: Destination): Promise<void> {
  const draft = shownDraft.peek();
  const selection = await flushTyping();
  if (!draft || draft !== shownDraft.peek()) return;
  const { state } = draft.replica;
  const { from, to } = selection ?? { from: 0, to: state.doc.length };
  const pending = reviewOf(state).pending.touching(from, to).length;
  const asked = { draft: draft.id, selection, destination };
  const rich = await request({ area: "publish", type: "copy", ...asked });
  if (!rich.html) return toast(t("publish.nothing"));
  await request({ area: "shell", type: "copy", html: rich.html, plain: rich.plain });
  const scope = selection ? "selection" : "draft";
  toast(copyNotice(`publish.copied.${destination}.${scope}`, rich, pending));
}

async function pastePlain(): Promise<void> {
  const replica = shownDraft.peek()?.replica;
  const text = await request({ area: "shell", type: "clipboard_text" });
  if (!replica || !text) return;
  const change = replica.state.replaceSelection(text);
  replica.transact(change, { userEvent: "input.paste", scrollIntoView: true });
}

registerCommands([
  {
    id: "publish.copy",
    title: "publish.copy",
    keys: "Mod+Shift+C",
    menu: "edit",
    enabled: () => onPage.value,
    run: () => copy("anywhere"),
  },
  {
    id: "publish.copyForWeChat",
    title: "publish.copy_for_wechat",
    menu: "edit",
    enabled: () => onPage.value,
    run: () => copy("wechat"),
  },
  {
    // In no menu, which would keep its keys from the other fields of the window.
    id: "publish.pastePlain",
    title: "publish.paste_plain",
    keys: "Mod+Shift+V",
    within: ".cm-content",
    enabled: () => onPage.value,
    run: pastePlain,
  },
]);
