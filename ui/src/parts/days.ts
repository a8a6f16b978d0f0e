// Counts in the writer's own days, which begin at local midnight.

const DAY_MS = 24 * 60 * 60 * 1000;

export const midnightOf = (time: number): number => new Date(time).setHours(0, 0, 0, 0);

export function daysAgo(time: number, now = Date.now()): number {
  // Rounded, because a day on which the clocks change is not 24 hours long.
  return Math.round((midnightOf(now) - midnightOf(time)) / DAY_MS);
}
