// One key runs one command, the menus say what the registry says, and the palette ranks sensibly.

import { signal } from "@preact/signals";
import { beforeEach, expect, test } from "vitest";
import { language } from "../../i18n";
import { ranker } from "../../parts/picker/rank";
import { registerCommands } from "../../state/commands";
import { menuBar } from "./bar";
import { watchShortcuts } from "./shortcuts";

const ran = [];
const allowed = signal(true);
const command = (id, rest) => ({ id, title: "app.close", run: () => ran.push(id), ...rest });

registerCommands([
  command("open", { keys: "Mod+O", menu: "open", enabled: () => allowed.value }),
  command("next", { keys: "Mod+Shift+]" }),
  command("bold", { keys: "Mod+B", menu: "format", within: "textarea" }),
  command("folder", { title: () => "Q&A", menu: "recent" }),
]);
watchShortcuts();

/** True if the key would go on to the native menus. */
function press(key, code, rest = {}) {
  const init = { key, code, ctrlKey: true, bubbles: true, cancelable: true, ...rest };
  return document.activeElement.dispatchEvent(new KeyboardEvent("keydown", init));
}

beforeEach(() => {
  ran.length = 0;
  allowed.value = true;
  language.value = "en";
  document.body.innerHTML = "";
});

test("a shortcut is known in any layout, and the menus do not get it as well", () => {
  const passed = [
    press("o", "KeyS"),
    press("щ", "KeyO"),
    press("}", "BracketRight", { shiftKey: true }),
    press("r", "KeyO"),
    press("o", "KeyO", { altKey: true }),
  ];
  expect(ran).toEqual(["open", "open", "next"]);
  expect(passed).toEqual([false, false, false, true, true]);
});

test("a shortcut does nothing while composing, out of its place, disabled, or behind a dialog", () => {
  press("o", "KeyO", { isComposing: true });
  expect(press("b", "KeyB")).toBe(false);
  allowed.value = false;
  press("o", "KeyO");
  document.body.innerHTML = "<textarea></textarea><dialog open></dialog>";
  document.querySelector("textarea").focus();
  press("b", "KeyB");
  expect(ran).toEqual([]);

  document.querySelector("dialog").remove();
  press("b", "KeyB");
  expect(ran).toEqual(["bold"]);
});

test("the menu bar is in the interface's language, and has no empty menu or stray line", () => {
  language.value = "zh";
  const bar = menuBar();
  expect(bar.map(({ title }) => title)).toEqual(["文件", "编辑", "格式", "帮助"]);
  expect(bar[0].entries).toMatchObject([
    { id: "open", title: "关闭", keys: "CmdOrCtrl+O" },
    { title: "最近打开", entries: [{ title: "Q&&A" }] },
  ]);
});

test.each([
  ["port", ["Port", "Portrait", "The port", "Report", "Tide", "Poor Tom"]],
  ["ＣＡＦＥ", ["Café"]],
  ["伞人", ["修伞的人"]],
  ["tide ports", ["Tide"]],
])("the best answers to %s come first", (query, expected) => {
  const names = ["Poor Tom", "Report", "Tide", "The port", "Portrait", "Port", "Café", "修伞的人"];
  const items = names.map((name) => ({ name, context: name === "Tide" ? "ports/Tide.md" : "" }));
  expect(ranker(items)(query).map(({ name }) => name)).toEqual(expected);
});
