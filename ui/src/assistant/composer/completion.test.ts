// What is offered for the word at the caret.

import { expect, test } from "vitest";
import { offerFor } from "./completion";

const COMMANDS = [
  { word: "/polish", hint: "润色" },
  { word: "/plan", hint: "Talk it over" },
  { word: "/tighten", hint: "Cut" },
];
const PATHS = ["my notes.md", "part 1/notes.md", "修伞的人.md"];
const offered = (before) => offerFor(before, COMMANDS, PATHS)?.choices.map(({ word }) => word);

test.each([
  ["names that begin so come before descriptions", "/t", ["/tighten", "/plan"]],
  ["the slash of a Chinese keyboard counts", "、润", ["/polish"]],
  ["a slash counts only at the start", "and/p", undefined],
  ["a finished command is left alone", "/polish ", undefined],
  ["a draft's own name comes before a mere match", "see @NO", ["@part 1/notes.md", "@my notes.md"]],
  ["a name may hold a space", "@my n", ["@my notes.md"]],
  ["Chinese needs no space before it", "对照＠修", ["@修伞的人.md"]],
  ["an address names no draft", "me@notes", undefined],
  ["a lone @ in a sentence names none", "two @ ", undefined],
])("%s", (_, before, words) => {
  expect(offered(before)).toEqual(words);
});
