// The notice after a copy: what was copied, and what could not be.

import type { Loss, Rich } from "../../engine/protocol";
import { type Key, t } from "../../i18n";

/** What a copy could not carry, as so many of a kind. */
function tally(loss: Loss): [Key, number][] {
  switch (loss.code) {
    case "missing_image":
      return [["publish.copied.lost_images", 1]];
    case "dead_links":
      return [["publish.copied.lost_links", loss.count]];
    case "math_source":
    case "citation_source":
      return [["publish.copied.as_source", loss.count]];
    case "grid_table_source":
      return [["publish.copied.grid_tables", loss.count]];
    case "control_characters":
      return [["publish.copied.controls", 1]];
    case "html_tags":
      return [["publish.copied.tags", 1]];
    case "tex_source":
      return [["publish.copied.tex", 1]];
    default:
      return [];
  }
}

export function copyNotice(opening: Key, { endnotes, losses }: Rich, pending: number): string {
  const counts = new Map<Key, number>([["publish.copied.endnotes", endnotes]]);
  for (const [key, count] of losses.flatMap(tally)) counts.set(key, (counts.get(key) ?? 0) + count);
  return [...counts.set("publish.copied.pending", pending)]
    .filter(([, count]) => count > 0)
    .map(([key, count]) => t(key, { count }))
    .reduce((first, second) => t("publish.and", { first, second }), t(opening));
}
