// A stand-in for Rust's side of one draft, on plain strings, for the tests to sync against.

import type { Snapshot, Splice, Step, SuggestionView, Update } from "../../engine/protocol";

function spliced(text: string, splices: readonly Splice[]): string {
  return splices.reduceRight(
    (result, { from, to, insert }) => result.slice(0, from) + insert + result.slice(to),
    text,
  );
}

export class Authority {
  text: string;
  version = 0;
  readonly suggestions: SuggestionView[] = [];
  /** Sent, and not yet delivered. */
  readonly outbox: Update[] = [];

  constructor(text: string) {
    this.text = text;
  }

  snapshot(id = 1): Snapshot {
    const { text, version } = this;
    const suggestions = structuredClone([...this.in("pending"), ...this.in("stale")]);
    const save = { type: "saved" } as const;
    return {
      id,
      path: `${id}.md`,
      markdown: true,
      on_disk: true,
      version,
      text,
      suggestions,
      words: 0,
      words_if_accepted: 0,
      save,
      notes: [],
      conflict: null,
      undo: [],
    };
  }

  in(state: SuggestionView["state"]): SuggestionView[] {
    return this.suggestions.filter((one) => one.state === state).sort((a, b) => a.from - b.from);
  }

  push(version: number, client: string, steps: readonly Step[]): number {
    if (version === this.version) for (const step of steps) this.apply(step, client);
    return this.version;
  }

  /** A change to the file by another program. */
  change(splice: Splice): void {
    this.apply({ splices: [splice], effects: [] }, null);
  }

  suggest(
    old: string,
    insert: string,
    from = this.text.indexOf(old),
    more: Partial<SuggestionView> = {},
  ): void {
    const [id, to] = [this.suggestions.length + 1, from + old.length];
    const origin = { type: "tool", session: 1, round: 1, item: 1 } as const;
    const hunks = [{ from, to, insert }];
    const reason = `Reason ${id}`;
    const made: SuggestionView = {
      id,
      state: "pending",
      from,
      to,
      old,
      new: insert,
      hunks,
      reason,
      origin,
      warnings: [],
      alternatives: [],
      spelling: false,
      needs_look: false,
      locked: false,
      ...more,
    };
    this.suggestions.push({ ...made });
    this.send(null, [], [made]);
  }

  private apply({ splices, effects }: Step, client: string | null): void {
    for (const { from, to, insert } of splices) {
      const sides = [this.text.slice(0, from), insert, this.text.slice(to)];
      if (to > this.text.length || sides.some((side) => /\p{Surrogate}/u.test(side))) {
        throw new Error(`Rust would refuse ${JSON.stringify({ from, to, insert })}`);
      }
    }
    const before = this.text;
    this.text = spliced(before, splices);
    const reported = this.suggestions.filter((one) => {
      const effect = effects.find((effect) => "id" in effect && effect.id === one.id)?.type;
      const touched = splices.some(({ from, to }) => from <= one.to && to >= one.from);
      const earlier = splices.filter(({ from, to }) => (effect ? from < one.from : to <= one.from));
      one.from = Math.max(0, one.from + spliced(before, earlier).length - before.length);
      if (effect === "accept" || effect === "adjust") one.state = "accepted";
      else if (effect === "reject") one.state = "rejected";
      else if (effect || one.state === "pending" || one.state === "stale") {
        const typedOver = splices.some(({ from, to }) => {
          const start = one.to - one.old.length;
          return !effect && from < one.to && to > start;
        });
        const fits = !typedOver && this.text.startsWith(one.old, one.from);
        one.state = fits && (effect || one.state === "pending") ? "pending" : "stale";
      }
      one.to = one.from + (one.state === "accepted" ? one.new : one.old).length;
      one.hunks = one.state === "pending" ? [{ from: one.from, to: one.to, insert: one.new }] : [];
      return effect || touched;
    });
    for (const one of this.in("pending")) {
      if (this.overlapped(one)) reported.push(Object.assign(one, { state: "stale", hunks: [] }));
    }
    this.send(client, splices, [...new Set(reported)]);
  }

  overlapped({ id, from, to }: Pick<SuggestionView, "id" | "from" | "to">): boolean {
    return this.in("pending").some(
      (other) => other.id !== id && other.from < to && other.to > from,
    );
  }

  private send(client: string | null, splices: Splice[], suggestions: SuggestionView[]): void {
    this.outbox.push(
      structuredClone({
        version: ++this.version,
        client,
        splices,
        suggestions,
        notes: [],
        removed_notes: [],
        accepted: [],
      }),
    );
  }
}
