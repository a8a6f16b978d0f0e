// The command palette: everything that can be done now, by name.

import { language, t } from "../../i18n";
import { pick } from "../../parts/picker/Picker";
import { commands, isEnabled, runCommand, shownKeys, titleOf } from "../../state/commands";

export const PALETTE = "app.palette";

export function openPalette(): void {
  const offered = commands.value.filter((command) => command.id !== PALETTE && isEnabled(command));
  const choices = offered.map((command) => {
    const hint = command.menu === "recent" ? t("menu.recent") : undefined;
    return {
      name: titleOf(command),
      // An id is in English, which lets a writer leave the input method off.
      context: `${hint ?? ""} ${command.id}`,
      hint,
      keys: shownKeys(command),
      choose: () => runCommand(command.id),
    };
  });
  choices.sort((a, b) => a.name.localeCompare(b.name, language.value));
  pick("palette.prompt", choices);
}
