// Sorts versions into the writer's own days, and names those.

import type { Version } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { daysAgo, midnightOf } from "../../parts/days";

/** Keeps their order. Today always comes first, since the draft as it is now belongs to it. */
export function byDay(
  versions: readonly Version[],
  now: number,
): { day: number; versions: Version[] }[] {
  const days = [{ day: midnightOf(now), versions: [] as Version[] }];
  for (const version of versions) {
    const day = midnightOf(version.time);
    const last = days.at(-1);
    if (last?.day === day) last.versions.push(version);
    else days.push({ day, versions: [version] });
  }
  return days;
}

export function nameOfDay(day: number, now: number): string {
  const ago = daysAgo(day, now);
  if (ago === 0) return t("history.today");
  if (ago === 1) return t("history.yesterday");
  const date = new Date(day);
  if (ago > 1 && ago < 7) return date.toLocaleDateString(language.value, { weekday: "long" });
  const year = date.getFullYear() === new Date(now).getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(language.value, { year, month: "long", day: "numeric" });
}
