// The face that a text gets.

import { expect, test } from "vitest";
import { langOf } from "./script";

test.each([
  ["帮我把第三段润色一下", "zh-Hans"],
  ["這裡沒有渡船。", "zh-Hant"],
  ["乾隆的著作", "zh-Hans"],
  ["把 internationalization 换掉", "zh-Hans"],
  ["The word 情分 says what the reader already knows.", "en"],
  ["", "en"],
])("“%s” is set as %s", (text, lang) => {
  expect(langOf(text)).toBe(lang);
});
