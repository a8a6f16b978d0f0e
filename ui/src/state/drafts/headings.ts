// The draft's outline as Rust last gave it, and which of its headings a position now lies under.

import { type ChangeDesc, type EditorState, StateEffect, StateField } from "@codemirror/state";
import type { HeadingView } from "../../engine/protocol";

export const setHeadings = StateEffect.define<readonly HeadingView[]>();

/** The list stays the same from key to key, so that nothing which shows it is drawn again. */
export const headings = StateField.define<{
  list: readonly HeadingView[];
  since: ChangeDesc | null;
}>({
  create: () => ({ list: [], since: null }),
  update(before, { effects, changes }) {
    const list = effects.find((effect) => effect.is(setHeadings))?.value;
    if (list) return { list, since: null };
    if (changes.empty) return before;
    return { ...before, since: before.since?.composeDesc(changes.desc) ?? changes.desc };
  },
});

export function headingsOf(state: EditorState): readonly HeadingView[] {
  return state.field(headings).list;
}

/** An index, or -1 before the first heading. */
export function headingAt(state: EditorState, position: number): number {
  const { list, since } = state.field(headings);
  const then = since?.invertedDesc.mapPos(position, -1) ?? position;
  return list.findLastIndex(({ at }) => at <= then);
}
