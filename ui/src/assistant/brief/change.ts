// A change that the model made to the brief. It rewrites a line in its place, or adds one at the end.

export interface LineChange {
  /** None for a line that was added. */
  before: string | null;
  after: string;
}

export function linesChanged(before: string, after: string): LineChange[] {
  const old = before ? before.split("\n") : [];
  return after
    .split("\n")
    .map((line, place) => ({ before: old[place] ?? null, after: line }))
    .filter((line) => line.before !== line.after);
}
