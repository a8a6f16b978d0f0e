// The pending suggestions in text order, kept so that a key costs the same however many there are.

import type { SuggestionId, SuggestionView } from "../../engine/protocol";
import { firstReaching, type Span } from "../../parts/spans";

function shifted<Moved extends Span>(span: Moved, by: number): Moved {
  return { ...span, from: span.from + by, to: span.to + by };
}

/**
 * Keys come in runs at one place, and each moves the same suggestions. So those from `pivot` on
 * owe a shift, which is paid only for the ones that are looked at, or when the place changes.
 */
export class Pending {
  private paid: readonly SuggestionView[] | undefined;

  /** `members` are sorted and disjoint. */
  constructor(
    /** The same list for as long as typing has only moved them. Its offsets may be out of date. */
    readonly members: readonly SuggestionView[],
    private readonly pivot = 0,
    private readonly owed = 0,
  ) {}

  get length(): number {
    return this.members.length;
  }

  get all(): readonly SuggestionView[] {
    this.paid ??= this.owed ? this.slice(0, this.length) : this.members;
    return this.paid;
  }

  /** -1 for one that is not pending. */
  indexOf(id: SuggestionId | null | undefined): number {
    return typeof id === "number" ? this.members.findIndex((one) => one.id === id) : -1;
  }

  find(id: SuggestionId | null | undefined): SuggestionView | undefined {
    const index = this.indexOf(id);
    return index < 0 ? undefined : this.slice(index, index + 1)[0];
  }

  /** The index of the first that ends at or after `position`. */
  firstReaching(position: number): number {
    const unshifted = firstReaching(this.members, position);
    if (unshifted < this.pivot) return unshifted;
    return Math.max(this.pivot, firstReaching(this.members, position - this.owed));
  }

  /** Those that overlap or border on `from..to`. */
  touching(from: number, to: number): SuggestionView[] {
    const first = this.firstReaching(from);
    const near = this.slice(first, this.firstReaching(to + 1) + 1);
    return near.filter((suggestion) => suggestion.from <= to);
  }

  /** After a change in length at a place that none of them touches. */
  grown(at: number, by: number): Pending {
    const pivot = this.firstReaching(at);
    return pivot === this.pivot
      ? new Pending(this.members, pivot, this.owed + by)
      : new Pending(this.all, pivot, by);
  }

  private slice(start: number, end: number): SuggestionView[] {
    const { pivot, owed } = this;
    return this.members.slice(start, end).map((one, index) => {
      if (!owed || start + index < pivot) return one;
      return { ...shifted(one, owed), hunks: one.hunks.map((hunk) => shifted(hunk, owed)) };
    });
  }
}
