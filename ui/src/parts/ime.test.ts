// Which keys belong to an input method, in the orders in which web views report them.

import { expect, test } from "vitest";
import { belongsToInputMethod } from "./ime";

function fire(event, timeStamp) {
  Object.defineProperty(event, "timeStamp", { value: timeStamp });
  document.body.dispatchEvent(event);
  return event;
}
const commit = (time) => fire(new Event("compositionend"), time);
const press = (time, key, init) => fire(new KeyboardEvent("keydown", { key, ...init }), time);
const guarded = (...key) => belongsToInputMethod(press(...key));

test("a key pressed while composing belongs to the input method", () => {
  expect(guarded(0, "Enter", { isComposing: true, keyCode: 229 })).toBe(true);
});

test.each(["Enter", "Escape"])("one %s just after a composition is swallowed", (key) => {
  commit(1000);
  expect(guarded(1005, key, { keyCode: 229 })).toBe(true);
  expect(guarded(1010, key, { keyCode: 229 })).toBe(false);
});

test("the key may be stamped earlier than the end that it caused", () => {
  commit(1000);
  expect(guarded(990, "Enter", { keyCode: 229 })).toBe(true);
});

test("an Enter a second later is the writer's, whatever its code", () => {
  commit(1000);
  expect(guarded(2000, "Enter", { keyCode: 229 })).toBe(false);
});

test("a quick ordinary Enter after a composition is the writer's", () => {
  commit(1000);
  expect(guarded(1020, "Enter", { keyCode: 13 })).toBe(false);
});

test("every handler that a key reaches gets the same answer", () => {
  commit(1000);
  const enter = press(1005, "Enter", { keyCode: 229 });
  expect([belongsToInputMethod(enter), belongsToInputMethod(enter)]).toEqual([true, true]);
});
