// Lets a component show one aspect of a draft's state without being drawn again for every key.

import type { EditorState } from "@codemirror/state";
import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Owner } from "./owner";

/** `pick` may read signals, but nothing else that changes. */
export function useAspect<Aspect>(draft: Owner, pick: (state: EditorState) => Aspect): Aspect {
  return useMemo(() => computed(() => pick(draft.replica.current.value)), [draft]).value;
}
