// The notice after a copy: what was copied, and what could not be.

import type { Loss, Rich } from "../../engine/protocol";
import { type Key, t } from "../../i18n";

/** The sentence that counts each kind of thing that a copy could not carry. */
const LOST: Partial<Record<Loss["code"], Key>> = {
  missing_image: "publish.copied.lost_images",
  dead_links: "publish.copied.lost_links",
  math_source: "publish.copied.as_source",
  citation_source: "publish.copied.as_source",
  grid_table_source: "publish.copied.grid_tables",
  control_characters: "publish.copied.controls",
  html_tags: "publish.copied.tags",
  tex_source: "publish.copied.tex",
};

export function copyNotice(opening: Key, { endnotes, losses }: Rich, pending: number): string {
  const counts = new Map<Key, number>([["publish.copied.endnotes", endnotes]]);
  for (const loss of losses) {
    const key = LOST[loss.code];
    if (key) counts.set(key, (counts.get(key) ?? 0) + ("count" in loss ? loss.count : 1));
  }
  return [...counts.set("publish.copied.pending", pending)]
    .filter(([, count]) => count > 0)
    .map(([key, count]) => t(key, { count }))
    .reduce((first, second) => t("publish.and", { first, second }), t(opening));
}
