// Tells which script a text is in, so that it is set in the right face whatever the interface.

const SAMPLE = 400;

/** The `lang` for a text. It weighs words, so a quotation in the other script does not tip it. */
export function langOf(text: string): "zh-Hans" | "en" {
  const sample = text.slice(0, SAMPLE);
  const han = sample.match(/\p{Script=Han}/gu)?.length ?? 0;
  const words = sample.match(/\p{Script=Latin}+/gu)?.length ?? 0;
  return han > words ? "zh-Hans" : "en";
}
