// Problems that have no place of their own on the screen. Each stays until it is dismissed.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { describe, isProblem } from "../i18n";
import { setTo } from "./signals";

const problems = signal<readonly unknown[]>([]);

/** In the current language, and each sentence once however often it was reported. */
export const notices: ReadonlySignal<string[]> = computed(() => [
  ...new Set(problems.value.map(describe)),
]);

export function report(problem: unknown): void {
  // Between two workspaces this passes by itself, and when none opens the whole window says so.
  if (isProblem(problem) && problem.code === "no_workspace") return;
  if (!notices.peek().includes(describe(problem))) problems.value = [...problems.peek(), problem];
}

export function dismiss(notice: string): void {
  problems.value = problems.value.filter((problem) => describe(problem) !== notice);
}

/** Takes back the problems that have passed. */
export function withdraw(hasPassed: (problem: unknown) => boolean): void {
  if (problems.value.some(hasPassed))
    problems.value = problems.value.filter((it) => !hasPassed(it));
}

const TOAST_MS = 5000;
let fading: ReturnType<typeof setTimeout> | undefined;

/** What the writer can do about it, with one click. */
interface Offer {
  label: string;
  run: () => unknown;
}

/** A word that something was done, where the window would not otherwise show it. It passes. */
export const shownToast = signal<{ sentence: string; offer?: Offer } | null>(null);

export function toast(sentence: string, offer?: Offer): void {
  shownToast.value = { sentence, offer };
  clearTimeout(fading);
  fading = setTimeout(setTo(shownToast, null), TOAST_MS);
}

/** Says `sentence` for as long as `work` takes. */
export function toastWhile<Value>(sentence: string, work: Promise<Value>): Promise<Value> {
  const said = { sentence };
  clearTimeout(fading);
  shownToast.value = said;
  return work.finally(() => {
    if (shownToast.peek() === said) shownToast.value = null;
  });
}
