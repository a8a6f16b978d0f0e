// A problem shown where it happened: what to do, and beneath it the cause in its source's words.

import type { JSX } from "preact";
import { explain } from "../i18n";

export function Explanation({ problem }: { problem: unknown }): JSX.Element | null {
  if (problem === null || problem === undefined) return null;
  const { advice, detail } = explain(problem);
  return (
    <div class="explanation" role="alert">
      <p>{advice}</p>
      {detail && <p class="hint">{detail}</p>}
    </div>
  );
}
