// Starts the page: hears the engine, applies the preferences, and opens the workspace.

import { render } from "preact";
import { App } from "./app/App";
import { quit, watchKeys } from "./app/commands";
import { hearDrafts, start } from "./app/workspace";
import { listen, subscribe } from "./engine/client";
import { report } from "./parts/notices";
import { hearSessions } from "./sessions/store";
import { followPreferences } from "./settings/appearance";
import { loadSettings } from "./settings/store";

async function main(): Promise<void> {
  followPreferences();
  watchKeys();
  listen("shell", quit);
  listen("draft", hearDrafts);
  listen("session", hearSessions);
  await subscribe().catch(report);
  // Before the first drawing, so that the window never shows the wrong language.
  await loadSettings();
  render(<App />, document.body);
  await start();
}

void main();
