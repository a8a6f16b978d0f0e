// Tells which script a text is in, so that it is set in the right face whatever the interface.

import table from "../../../crates/draft/src/traditional.txt?raw";

export type Script = "zh-Hans" | "zh-Hant" | "en";

/** 1 for a character that only Traditional Chinese uses, and -1 for one that only Simplified does. */
let leanings: Map<string, number> | undefined;

function readLeanings(): Map<string, number> {
  const lines = table.split("\n").filter((line) => !line.startsWith("#"));
  const pairs = lines.filter((line) => !line.startsWith("=")).flatMap((line) => line.split(" "));
  const read = new Map(pairs.flatMap((pair) => [...pair].map((it, at) => [it, at ? -1 : 1])));
  for (const shared of lines.filter((line) => line.startsWith("=")).join("")) read.delete(shared);
  return read;
}

/** 1 for Traditional Chinese, -1 for Simplified, and 0 where the characters do not tell. */
export function leaningOf(text: string, length = 300): number {
  let sum = 0;
  for (const character of text.slice(0, length).match(/\p{Script=Han}/gu) ?? []) {
    leanings ??= readLeanings();
    sum += leanings.get(character) ?? 0;
  }
  return Math.sign(sum);
}

/** The script that most of the opening words are in, or null where there are no words. */
export function scriptOf(text: string, length = 300): Script | null {
  const opening = text.slice(0, length);
  const han = opening.match(/\p{Script=Han}+/gu)?.join("").length ?? 0;
  if (!han) return /\p{L}/u.test(opening) ? "en" : null;
  const words = opening.match(/[^\P{L}\p{Script=Han}]+/gu)?.length ?? 0;
  if (han < words) return "en";
  return leaningOf(opening, length) > 0 ? "zh-Hant" : "zh-Hans";
}

/** The `lang` for a text, which is English where there are no words. */
export function langOf(text: string): Script {
  return scriptOf(text) ?? "en";
}
