// Tells from a draft's own text how to set it: in which script, and how wide.

import type { Text } from "@codemirror/state";
import { type Script, scriptOf } from "../../parts/script";

const SAMPLE = 20_000;

export interface Typesetting {
  readonly script: Script | null;
  /** In a hard-wrapped draft, the ems that its lines need so as not to wrap a second time. */
  readonly wrap: number | null;
}

/** Reads a sample from the middle, clear of a book's title page and contents. */
export function typesettingOf(doc: Text): Typesetting {
  const from = Math.max(0, (doc.length - SAMPLE) >> 1);
  const sample = doc.sliceString(from, from + SAMPLE);
  return { script: scriptOf(sample, SAMPLE), wrap: wrapOf(sample.split("\n")) };
}

/** A full-width character takes an em, and others a little under half of one. */
export function ems(line: string): number {
  const wide = line.match(/[\u2e80-\ud7af\uff00-\uff60]/g)?.length ?? 0;
  return wide + (line.length - wide) * 0.46;
}

function wrapOf(lines: readonly string[]): number | null {
  const widths = lines.map((line) => ems(line.trimEnd()));
  const written = widths.filter((width) => width > 0).sort((a, b) => a - b);
  const full = written[Math.floor(written.length * 0.9)] ?? 0;
  const runOn = widths.filter((width, index) => width > full * 0.8 && widths[index + 1]);
  const wrapped = full >= 25 && full <= 50 && runOn.length >= Math.max(3, written.length / 3);
  // Quotation marks and dashes are full width in a Han face, and some lines run a mark over.
  return wrapped ? Math.round(full) + 2 : null;
}
