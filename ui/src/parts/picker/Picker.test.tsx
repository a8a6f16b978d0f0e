// The picker under an input method.

import { render } from "preact";
import { act } from "preact/test-utils";
import { expect, test } from "vitest";
import { Picker, pick } from "./Picker";

test("pinyin narrows nothing, and the Enter that commits it chooses nothing", () => {
  const chosen = [];
  const choices = ["ferry", "稿子"].map((name) => ({
    name,
    context: "",
    choose: () => chosen.push(name),
  }));
  pick("quick_open.prompt", choices);
  act(() => render(<Picker />, document.body));
  const input = document.querySelector("input");
  const send = (event, value = input.value) =>
    act(() => {
      input.value = value;
      input.dispatchEvent(event);
    });
  const bubbles = true;
  const enter = () => new KeyboardEvent("keydown", { key: "Enter", keyCode: 229, bubbles });
  const listed = () => [...document.querySelectorAll("[role=option]")].map((it) => it.textContent);

  send(new Event("compositionstart", { bubbles }));
  send(new Event("input", { bubbles }), "gaozi");
  expect(listed()).toEqual(["ferry", "稿子"]);
  send(new Event("compositionend", { bubbles }), "稿子");
  send(enter());
  expect([listed(), chosen]).toEqual([["稿子"], []]);
  send(enter());
  expect(chosen).toEqual(["稿子"]);
});
