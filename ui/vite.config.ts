// Builds the page that the desktop program embeds, and sets up its unit tests.

import { defineConfig } from "vitest/config";

export default defineConfig({
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  build: {
    target: "safari16",
    modulePreload: false,
    // The page is read from the program itself, so one large script costs no download.
    chunkSizeWarningLimit: 1000,
  },
  test: { environment: "happy-dom", setupFiles: "src/desk/tests/setup.ts" },
});
