// The real editor state against the real engine, under every kind of change at once.
// SEEDS=10000 runs that many seeds, and SEEDS=417-417 only one.

import { onTestFinished, test, vi } from "vitest";
import { Story } from "./engine/story";

const [last, first = 1] = (process.env.SEEDS ?? "150").split("-").map(Number).reverse();

test("the page equals the engine's text and the file, and undo gives exactly the text before", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  onTestFinished(() => vi.useRealTimers());
  for (let seed = first; seed <= last; seed++) {
    const story = new Story(seed);
    await story.tell().catch((cause) => {
      throw new Error(`seed ${seed}, after ${story.told.join(", ")}`, { cause });
    });
  }
}, 0);
