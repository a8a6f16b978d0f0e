// Opens the draft that a relative link names.

import { drafts, goToDraft } from "../../app/opening";
import { t } from "../../i18n";
import { mention } from "../../parts/notices";
import { shown } from "../../state/drafts/store";
import { decoded, goToHeading } from "./links";

/** From the top of the workspace. One that leads out of it keeps its `..`, and so names no draft. */
function resolved(from: string, path: string): string {
  const names = path.startsWith("/") ? [] : from.split("/").slice(0, -1);
  for (const name of path.split("/")) {
    if (name === ".." && names.length && names.at(-1) !== "..") names.pop();
    else if (name && name !== ".") names.push(name);
  }
  return names.join("/").normalize();
}

export async function openLinkedDraft(address: string): Promise<void> {
  const [file = "", heading] = address.split("#");
  const path = resolved(shown.peek()?.path.peek() ?? "", decoded(file));
  const entry = drafts.peek().find((one) => one.path.normalize() === path);
  if (!entry) return mention(t("desk.noSuchDraft", { path }));
  await goToDraft(entry.id);
  const draft = shown.peek();
  if (!heading || draft?.id !== entry.id) return;
  await draft.loadOutline();
  if (draft === shown.peek()) draft.whenMounted((view) => goToHeading(view, heading));
}
