// The sizes that the page's text steps through, in per cent of the usual.

import { prefer, preferences } from "../../state/settings";

export const USUAL_SIZE = 100;
const SIZES = [80, 90, USUAL_SIZE, 110, 120, 135, 150, 175, 200];

/** A size that was written into the settings file can lie between two steps. */
export function nextTextSize(step: 1 | -1): number | undefined {
  const now = preferences.value.text_size;
  return step > 0 ? SIZES.find((size) => size > now) : SIZES.findLast((size) => size < now);
}

export function resizeText(step: 1 | -1): void {
  const text_size = nextTextSize(step);
  if (text_size) prefer({ text_size });
}
