// Which Chinese script the page sets a draft in.

import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { typesettingOf } from "../../state/drafts/typesetting";
import { Screen } from "./screen";

test("a Traditional draft is set as such, down to lines that both scripts would write alike", () => {
  const lines = ["這裡沒有渡船。", "天黑了。", "他說了幾句話。", "这里没有渡船。"];
  const { parts } = new Screen(lines.join("\n"), [], true);
  expect(typesettingOf(Text.of(lines)).script).toBe("zh-Hant");
  expect(parts('.cm-line[lang="zh-Hant"]')).toEqual(lines.slice(0, 3));
  expect(parts('.cm-line[lang="zh-Hans"]')).toEqual(lines.slice(3));
});
