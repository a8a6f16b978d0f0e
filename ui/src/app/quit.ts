// Quitting. A draft that cannot be saved keeps the window open once, to say so.

import { signal } from "@preact/signals";
import { savePanel } from "../assistant/panel/save";
import { request } from "../engine/client";
import { report } from "../parts/notices";
import { flushTyping } from "../state/drafts/store";
import { storeLayout } from "./layout";

/** The problem that held up quitting, until it passes or the writer waves it away. */
export const quitProblem = signal<unknown>(null);

export async function quit(): Promise<void> {
  await Promise.all([flushTyping().catch(report), savePanel().catch(report), storeLayout()]);
  try {
    await request({ area: "shell", type: "quit", regardless: quitProblem.value !== null });
  } catch (problem) {
    quitProblem.value = problem;
  }
}
