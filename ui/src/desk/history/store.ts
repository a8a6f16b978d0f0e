// The open draft's versions, and the one that is being compared with it.

import { batch, signal } from "@preact/signals";
import { listen, request } from "../../engine/client";
import type { DiffBlock, DraftId, Version } from "../../engine/protocol";
import { report } from "../../parts/notices";
import { coalesced } from "../../parts/tasks";
import { flushTyping } from "../../state/drafts/store";
import { closeHistory } from "../../state/panes";

/** How long a draft must be still, in ms, before its history is read again. */
const STILL = 400;

export interface Compared {
  version: Version;
  passages: DiffBlock[];
}

export class Timeline {
  /** Newest first; null until they are known. */
  readonly versions = signal<readonly Version[] | null>(null);
  /** None stands for the draft as it is now. */
  readonly chosen = signal<Version | null>(null);
  /** Follows `chosen`, as soon as the engine has compared it. */
  readonly compared = signal<Compared | null>(null);
  readonly restoring = signal(false);
  private outdated = false;

  constructor(readonly draft: DraftId) {}

  /** Keeps up with the draft until the returned function is called. */
  watch(): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stopListening = listen("draft", (event) => {
      if (!("draft" in event) || event.draft !== this.draft) return;
      const rewritten = event.type === "updated" && event.update.splices.length > 0;
      this.outdated ||= rewritten;
      clearTimeout(timer);
      timer = setTimeout(() => this.refresh(), STILL);
    });
    void this.refresh();
    return () => {
      stopListening();
      clearTimeout(timer);
    };
  }

  choose(version: Version | null): void {
    this.chosen.value = version;
    void this.compare();
  }

  async restore({ id }: Version): Promise<void> {
    if (this.restoring.value) return;
    this.restoring.value = true;
    try {
      await flushTyping();
      await request({ area: "history", type: "restore", draft: this.draft, version: id });
      closeHistory();
    } catch (problem) {
      report(problem);
    } finally {
      this.restoring.value = false;
    }
  }

  private async refresh(): Promise<void> {
    try {
      await flushTyping();
      this.versions.value = await request({ area: "history", type: "list", draft: this.draft });
    } catch (problem) {
      report(problem);
    }
    await this.compare();
  }

  /** One at a time, so that holding an arrow key does not queue a comparison for every row. */
  private readonly compare = coalesced(async () => {
    const version = this.chosen.value;
    if (!this.outdated && version?.id === this.compared.value?.version.id) return;
    this.outdated = false;
    try {
      await flushTyping();
      const asked = { area: "history", type: "compare", draft: this.draft } as const;
      const passages = version ? await request({ ...asked, version: version.id }) : [];
      this.compared.value = version && { version, passages };
    } catch (problem) {
      report(problem);
      batch(() => {
        this.chosen.value = null;
        this.compared.value = null;
      });
    }
  });
}
