// Runs the commands' shortcuts. The page sees every key before the native menus do.

import { belongsToInputMethod } from "../../parts/ime";
import { matchesKeys } from "../../parts/keys";
import { type Command, commands, isEnabled, keysOf, runCommand } from "../../state/commands";

export const QUIT = "app.quit";

/** A dialog has the writer's attention, so only quitting goes on behind it. */
export function isWithheld(id: string): boolean {
  return id !== QUIT && document.querySelector("dialog[open]") !== null;
}

function commandsOn(event: KeyboardEvent): Command[] {
  // A key that only types is no command's, and must not wait while each is tried.
  if (event.key.length === 1 && !(event.ctrlKey || event.metaKey || event.altKey)) return [];
  return commands.value.filter((command) =>
    keysOf(command).some((keys) => matchesKeys(event, keys)),
  );
}

function applies(command: Command): boolean {
  const inPlace = !command.within || document.activeElement?.closest(command.within);
  return Boolean(inPlace) && isEnabled(command) && !isWithheld(command.id);
}

function take(event: KeyboardEvent): void {
  const command = belongsToInputMethod(event) ? undefined : commandsOn(event).find(applies);
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  void runCommand(command.id);
}

/** A shortcut that did not apply here must not reach the menu, which would run it regardless. */
function keepFromMenus(event: KeyboardEvent): void {
  if (!belongsToInputMethod(event) && commandsOn(event).some(({ menu }) => menu)) {
    event.preventDefault();
  }
}

export function watchShortcuts(): void {
  window.addEventListener("keydown", take, { capture: true });
  window.addEventListener("keydown", keepFromMenus);
}
