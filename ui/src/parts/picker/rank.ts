// Orders names by how well they answer what was typed.

/** Full-width letters, capitals and accents make no difference. */
function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function hasInOrder(text: string, word: string): boolean {
  let from = 0;
  for (const letter of word) {
    from = text.indexOf(letter, from) + 1;
    if (from === 0) return false;
  }
  return true;
}

/** Lower is better, and Infinity is no match. */
function distance(word: string, name: string, context: string): number {
  if (name === word) return 0;
  if (name.startsWith(word)) return 1;
  if (name.includes(` ${word}`)) return 2;
  if (name.includes(word)) return 3;
  if (context.includes(word)) return 4;
  return hasInOrder(name, word) ? 8 : Infinity;
}

export interface Named {
  readonly name: string;
  /** Other words that lead to it, such as its folder. */
  readonly context: string;
}

/** Folds the names once. Every word of a query must match, and equals keep their order. */
export function ranker<Item extends Named>(items: readonly Item[]): (query: string) => Item[] {
  const folded = items.map((item) => ({
    item,
    name: fold(item.name),
    context: fold(item.context),
  }));
  return (query) => {
    const words = fold(query).match(/\S+/g) ?? [];
    return folded
      .map(({ item, name, context }) => ({
        item,
        far: words.reduce((sum, word) => sum + distance(word, name, context), 0),
      }))
      .filter(({ far }) => far < Infinity)
      .sort((a, b) => a.far - b.far)
      .map(({ item }) => item);
  };
}
