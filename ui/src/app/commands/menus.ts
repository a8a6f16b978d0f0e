// Keeps the native menus in step with the commands, and acts on what is chosen from them.

import { computed, effect, signal } from "@preact/signals";
import { request } from "../../engine/client";
import { MAC } from "../../parts/keys";
import { report } from "../../parts/notices";
import { Sequence } from "../../parts/tasks";
import { commands, isEnabled, runCommand } from "../../state/commands";
import { menuBar, REDO, UNDO } from "./bar";
import { isWithheld } from "./shortcuts";

/** The system ticks an item as it is chosen, whether or not its command then runs. */
const choices = signal(0);

export function followCommands(): void {
  // As text, so that a key which changes neither sends nothing.
  const bar = computed(() => JSON.stringify(menuBar()));
  const marks = computed(() =>
    JSON.stringify({
      disabled: commands.value.filter((command) => !isEnabled(command)).map(({ id }) => id),
      checked: commands.value.filter(({ checked }) => checked?.()).map(({ id }) => id),
    }),
  );
  const sent = { bar: "", marks: "" };
  const sending = new Sequence();

  async function send(): Promise<void> {
    if (sent.bar !== bar.peek()) {
      Object.assign(sent, { bar: bar.peek(), marks: "" });
      await request({ area: "shell", type: "set_menus", menus: JSON.parse(sent.bar) });
    }
    const now = `${choices.peek()}${marks.peek()}`;
    if (sent.marks === now) return;
    sent.marks = now;
    await request({ area: "shell", type: "mark_menus", ...JSON.parse(marks.peek()) });
  }

  effect(() => {
    void [bar.value, marks.value, choices.value];
    sending.run(send).catch(report);
  });
}

/** The page keeps a history of its own and answers to the key. A plain field has the system's. */
function travel(direction: "undo" | "redo"): void {
  const shiftKey = direction === "redo";
  const key = new KeyboardEvent("keydown", {
    key: shiftKey ? "Z" : "z",
    code: "KeyZ",
    keyCode: "Z".charCodeAt(0),
    [MAC ? "metaKey" : "ctrlKey"]: true,
    shiftKey,
    bubbles: true,
    cancelable: true,
  });
  if (document.activeElement?.dispatchEvent(key)) document.execCommand(direction);
}

export function hearChoice(id: string): void {
  if (id === UNDO) travel("undo");
  else if (id === REDO) travel("redo");
  else if (!isWithheld(id)) void runCommand(id);
  choices.value++;
}
