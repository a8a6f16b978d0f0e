// Which suggestions are halves of moves. Only Rust can say, as the other half may be in any draft.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { request } from "../../engine/client";
import type { Half, SuggestionId, SuggestionView } from "../../engine/protocol";
import { coalesced } from "../../parts/tasks";
import { flushTyping } from "../../state/drafts/store";

/** The last answer stands meanwhile, so that stepping to a half shows it at once. */
const known = signal<readonly Half[]>([]);

/** One request at a time, however fast the writer steps. */
const refresh = coalesced(async () => {
  // What fails here fails the writer's next step too, which reports it.
  known.value = await flushTyping()
    .then(() => request({ area: "draft", type: "halves" }))
    .catch(() => []);
});

export function useHalves(id: SuggestionId, pending: readonly SuggestionView[]): Half[] {
  useEffect(() => void refresh(), [id, pending]);
  return known.value.filter((half) => half.id === id);
}
