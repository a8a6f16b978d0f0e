// A draft's resolved comments, fetched again whenever an update may have changed them.

import { signal } from "@preact/signals";
import { request } from "../../engine/client";
import type { DraftId, ResolvedComment, Update } from "../../engine/protocol";
import { report } from "../../parts/notices";

export class ResolvedComments {
  readonly list = signal<readonly ResolvedComment[]>([]);
  /** Counts the requests, so that a slow answer cannot replace a later one. */
  private asked = 0;

  constructor(private readonly draft: DraftId) {}

  async load(): Promise<void> {
    const turn = ++this.asked;
    const list = await request({ area: "draft", type: "resolved", draft: this.draft });
    if (turn === this.asked) this.list.value = list;
  }

  hear({ notes, removed_notes, splices }: Update): void {
    // Typing in a passage reports its notes too, and reopens none.
    if (removed_notes.length || (notes.length && !splices.length)) this.load().catch(report);
  }
}
