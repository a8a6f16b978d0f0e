// Tells which script a text is in, so that it is set in the right face whatever the interface.

export type Script = "zh-Hans" | "en";

/** The script that most of the opening words are in, or null where there are no words. */
export function scriptOf(text: string, length = 300): Script | null {
  const opening = text.slice(0, length);
  const han = opening.match(/\p{Script=Han}+/gu)?.join("").length ?? 0;
  if (!han) return /\p{L}/u.test(opening) ? "en" : null;
  const words = opening.match(/[^\P{L}\p{Script=Han}]+/gu)?.length ?? 0;
  return han >= words ? "zh-Hans" : "en";
}

/** The `lang` for a text, which is English where there are no words. */
export function langOf(text: string): Script {
  return scriptOf(text) ?? "en";
}
