// How long the draft is: in all, in the selection, and with every suggestion accepted.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { request } from "../engine/client";
import { t } from "../i18n";
import { type Draft, useDraftState } from "../state/drafts/draft";
import { reviewOf } from "../state/review/field";

/** A selection that is being dragged out is counted when it rests. */
const PAUSE_MS = 80;

function useSelected(draft: Draft): number | null {
  const range = useDraftState(draft, ({ selection }) =>
    selection.main.empty ? null : selection.main,
  );
  const { from, to } = range ?? { from: 0, to: 0 };
  const [count, setCount] = useState<number | null>(null);
  useEffect(() => {
    if (from === to) return setCount(null);
    let wanted = true;
    const timer = setTimeout(async () => {
      // It can fail only while Rust lacks some typing, and is asked again when that is counted.
      const asked = request({ area: "draft", type: "count", draft: draft.id, from, to });
      const words = await asked.catch(() => null);
      if (wanted) setCount(words);
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [draft, from, to, draft.words.value]);
  return from === to ? null : count;
}

export function WordCount({ draft }: { draft: Draft }): JSX.Element {
  const [count, result] = [draft.words.value, draft.wordsIfAccepted.value];
  const selected = useSelected(draft);
  const anyPending = useDraftState(draft, (state) => reviewOf(state).pending.length > 0);
  const whole = result !== count && anyPending ? "desk.wordsIfAccepted" : "desk.words";
  const words =
    selected === null ? t(whole, { count, result }) : t("desk.wordsSelected", { selected, count });
  return <span class="words">{words}</span>;
}
