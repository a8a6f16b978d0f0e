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

/** Takes back the lines that still stand in `brief`, and keeps all that was changed since. */
export function undone(brief: string, changes: readonly LineChange[]): string {
  const lines = brief.split("\n").flatMap((line) => {
    const change = changes.find(({ after }) => after === line);
    return change ? (change.before ?? []) : line;
  });
  return lines.join("\n");
}
