// The fields for a name and for a search, under an input method.

import { render } from "preact";
import { act } from "preact/test-utils";
import { expect, onTestFinished, test, vi } from "vitest";
import { Search } from "../app/search/Search";
import { searching } from "../state/panes";
import { NameField } from "./NameField";

vi.mock("../engine/client", () => ({ request: vi.fn(), listen: () => () => {} }));

/** Shows a field in which 稿子 has just been composed, and gives the means to press a key there. */
function composedIn(field) {
  act(() => render(field, document.body));
  onTestFinished(() => render(null, document.body));
  const input = document.querySelector("input");
  input.dispatchEvent(new Event("compositionstart", { bubbles: true }));
  input.value = "稿子";
  input.dispatchEvent(new Event("compositionend", { bubbles: true }));
  return (key) =>
    input.dispatchEvent(new KeyboardEvent("keydown", { key, keyCode: 229, bubbles: true }));
}

test.each([
  ["Enter", "稿子"],
  ["Escape", "given up"],
])("the %s that ends a composition leaves a name open, and the next does not", (key, outcome) => {
  const done = vi.fn();
  const press = composedIn(
    <NameField label="Name" onName={done} onCancel={() => done("given up")} />,
  );
  press(key);
  expect(done).not.toHaveBeenCalled();
  press(key);
  expect(done.mock.calls).toEqual([[outcome]]);
});

test("the Escape that ends a composition leaves the search open, and the next does not", () => {
  searching.value = true;
  const press = composedIn(<Search />);
  press("Escape");
  expect(searching.value).toBe(true);
  press("Escape");
  expect(searching.value).toBe(false);
});
