// The desk's commands in the registry.

import { expect, test } from "vitest";
import "../Desk";
import { commands, isEnabled, keysOf, runCommand } from "../../state/commands";
import { shownDraft } from "../../state/drafts/store";
import { Screen } from "./screen";

const enabled = (id) => isEnabled(commands.value.find((command) => command.id === id));

test("one key has one meaning", () => {
  const keys = commands.value.flatMap(keysOf);
  expect(keys).toContain("Mod+B");
  expect(keys).toEqual([...new Set(keys)]);
});

test("formatting is for Markdown, and reviewing for a draft with suggestions", async () => {
  shownDraft.value = new Screen("tide", [["tide", "ebb"]], false).draft;
  expect([enabled("format.bold"), enabled("review.next")]).toEqual([false, true]);

  const screen = new Screen("«tide»");
  shownDraft.value = screen.draft;
  await runCommand("format.bold");
  expect([screen.marked, enabled("review.next")]).toEqual(["**«tide»**", false]);
});
