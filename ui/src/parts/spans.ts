// Finds among sorted, disjoint stretches of text those that lie at a place.

export interface Span {
  readonly from: number;
  readonly to: number;
}

/** The index of the first item that is not `before`, in a list where all of those come first. */
export function partitionPoint<Item>(
  items: readonly Item[],
  before: (item: Item) => boolean,
): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (before(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the first span that ends at or after `position`. */
export function firstReaching(spans: readonly Span[], position: number): number {
  return partitionPoint(spans, ({ to }) => to < position);
}

/** The spans that overlap or border on `from..to`. */
export function touching<One extends Span>(spans: readonly One[], from: number, to: number): One[] {
  const found: One[] = [];
  for (let index = firstReaching(spans, from); ; index++) {
    const span = spans[index];
    if (!span || span.from > to) return found;
    found.push(span);
  }
}

/** The spans that share text with `from..to`, or are a point inside it. */
export function overlapping<One extends Span>(
  spans: readonly One[],
  from: number,
  to: number,
): One[] {
  return touching(spans, from, to).filter((span) => span.from < to && span.to > from);
}
