// What the notice after a copy says.

import { expect, test } from "vitest";
import { copyNotice } from "./notice";

test("it tells of grid tables and control characters", () => {
  const losses = [
    { code: "grid_table_source", draft: "a.md", count: 2 },
    { code: "control_characters", draft: "a.md", excerpt: "bell" },
  ];
  expect(copyNotice("publish.copied.anywhere.draft", { endnotes: 0, losses }, 0)).toBe(
    "Copied the draft as rich text. 2 grid tables are shown as typed. Control characters were left out.",
  );
});
