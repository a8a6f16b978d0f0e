// Seeded chance, and the words and places that it picks.

const WORDS = [
  "net",
  "nets",
  " boat",
  "rain ",
  "雨停了",
  "渡口",
  "𠮷",
  "🌙",
  "👩‍👩‍👧",
  "e\u0301",
  "。",
  ". ",
  "\n",
  "\n\n",
];

export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed, 0x9e3779b1);
  }

  /** A whole number below `bound`. */
  roll(bound: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * bound);
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.roll(items.length)];
  }

  words(count = 1): string {
    return Array.from({ length: count }, () => this.pick(WORDS)).join("");
  }

  /** Up to `longest` code points of a text. It may cut a combining mark or a joined emoji. */
  span(text: string, longest: number): { from: number; to: number } {
    const letters = [...text];
    const start = this.roll(letters.length + 1);
    const from = letters.slice(0, start).join("").length;
    return {
      from,
      to: from + letters.slice(start, start + this.roll(longest + 1)).join("").length,
    };
  }
}
