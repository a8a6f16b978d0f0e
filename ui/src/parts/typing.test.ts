import { afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { betweenKeys, watchTyping } from "./typing";

const press = () => document.dispatchEvent(new KeyboardEvent("keydown", { key: "a" }));

beforeAll(watchTyping);
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.runAllTimers());

test("work is done at once while nobody types", () => {
  const work = vi.fn();
  betweenKeys(work);
  expect(work).toHaveBeenCalledOnce();
});

test("work waits until a key has been drawn, and is then done once", () => {
  const work = vi.fn();
  press();
  betweenKeys(work);
  betweenKeys(work);
  expect(work).not.toHaveBeenCalled();
  vi.advanceTimersByTime(40);
  expect(work).toHaveBeenCalledOnce();
});

test("work that comes after the last key is done when the typing pauses", () => {
  const work = vi.fn();
  press();
  vi.advanceTimersByTime(100);
  betweenKeys(work);
  vi.advanceTimersByTime(100);
  expect(work).not.toHaveBeenCalled();
  vi.advanceTimersByTime(100);
  expect(work).toHaveBeenCalledOnce();
});
