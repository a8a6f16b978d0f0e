// The two languages say the same things, and sentences are filled in faithfully.

import { beforeEach, expect, test } from "vitest";
import { describe, language, t } from ".";

const files = import.meta.glob("./*/*.json", { eager: true, import: "default" });

/** Each key with its holes. A language needs no `.one` form, so forms count as their key. */
function shapeOf(tongue) {
  const shape = {};
  for (const [path, words] of Object.entries(files)) {
    if (!path.startsWith(`./${tongue}/`)) continue;
    for (const [form, sentence] of Object.entries(words)) {
      if (form.endsWith(".one")) expect(words).toHaveProperty([form.replace(/one$/, "other")]);
      else shape[form.replace(/\.other$/, "")] = [...new Set(sentence.match(/\{\w+\}/g))].sort();
    }
  }
  return shape;
}

beforeEach(() => {
  language.value = "en";
});

test("both languages have the same keys and the same holes", () => {
  expect(shapeOf("en")["round.turn"]).toEqual(["{turn}"]);
  expect(shapeOf("zh")).toEqual(shapeOf("en"));
});

test("the count picks the form", () => {
  expect([1, 1200].map((count) => t("trace.edits", { count }))).toEqual(["1 edit", "1,200 edits"]);
});

test("a value is never read as a pattern or as another hole", () => {
  expect(t("sessions.rename", { title: "$& {title}" })).toBe("Rename “$& {title}”");
});

test("a problem says what to do, and then its cause", () => {
  language.value = "zh";
  expect(describe({ code: "bad_key", provider: "Kimi", detail: "401" })).toBe(
    "Kimi 不接受这个密钥。请核对一下，或换一个新的。（401）",
  );
});

test("a failure that the engine did not name keeps its own words", () => {
  expect(describe(new Error("out of ink"))).toContain("out of ink");
});
