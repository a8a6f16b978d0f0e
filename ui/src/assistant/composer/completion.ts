// What the word at the caret may become: a command after `/`, or a draft after `@`.

export interface Choice {
  /** What is written into the box, with its `/` or `@`. */
  word: string;
  hint: string;
}

export interface Offer {
  kind: "commands" | "drafts";
  /** Where the word begins. It ends at the caret. */
  from: number;
  choices: Choice[];
}

const MOST_DRAFTS = 50;
/** No path is longer, so a long prompt is never searched whole. */
const REACH = 300;
/** A Chinese input method gives 、 or ／ for the slash key, and may give ＠. */
const COMMAND = /^[/／、](\S*)$/;
const MENTION = /(?<![a-z0-9])[@＠]((?:[^\s@＠][^\n@＠]*)?)$/i;

/** The items that have a rank, best first, and otherwise in their order. */
function ranked<Item>(items: readonly Item[], tests: (item: Item) => boolean[]): Item[] {
  return items
    .map((item) => ({ item, rank: tests(item).indexOf(true) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

/** `before` is the text up to the caret. */
export function offerFor(
  before: string,
  commands: readonly Choice[],
  paths: readonly string[],
): Offer | null {
  const command = COMMAND.exec(before)?.[1]?.toLowerCase();
  if (command !== undefined) {
    const choices = ranked(commands, ({ word, hint }) => [
      word === `/${command}`,
      word.startsWith(command, 1),
      hint.toLowerCase().includes(command),
    ]);
    return choices.length > 0 ? { kind: "commands", from: 0, choices } : null;
  }

  const name = MENTION.exec(before.slice(-REACH))?.[1];
  if (name === undefined) return null;
  const sought = name.toLowerCase();
  const found = ranked(paths, (path) => [
    path.toLowerCase().startsWith(sought, path.lastIndexOf("/") + 1),
    path.toLowerCase().includes(sought),
  ]);
  const choices = found.slice(0, MOST_DRAFTS).map((path) => ({ word: `@${path}`, hint: "" }));
  const from = before.length - name.length - 1;
  return choices.length > 0 ? { kind: "drafts", from, choices } : null;
}
