// The one line that stands for a round's tool calls.

import { beforeEach, expect, test } from "vitest";
import { language } from "../../i18n";
import { describeCall, summarize } from "./summary";

const call = (name, target, status = "done", suggestions = []) => ({
  name,
  target,
  status,
  detail: "",
  suggestions,
});
const read = (target) => call("Read", target);
const edit = (...suggestions) => call("Edit", "harbour.md", "done", suggestions);
const miss = call("Edit", "harbour.md", "failed");

beforeEach(() => {
  language.value = "en";
});

test.each([
  ["counts suggestions, not calls", [read("harbour.md"), edit(1, 2)], "Read harbour.md · 2 edits"],
  ["names a draft once", [read("a/x.md"), read("a/x.md"), read("y.md")], "Read x.md, y.md"],
  ["counts many drafts", [read("a.md"), read("b.md"), read("c.md")], "Read 3 drafts"],
  ["passes over a failure that was put right", [miss, edit(1)], "1 edit"],
  ["says when no edit worked", [read("a.md"), miss, miss], "Read a.md · 2 attempts did not work"],
  ["names a failure that was not put right", [edit(1), miss], "1 edit · 1 attempt did not work"],
  ["claims no read that failed", [call("Read", "x.md", "failed")], "1 attempt did not work"],
  [
    "ends with what is happening now",
    [call("Search", "tide"), call("Read", "a.md", "running")],
    "1 search · Reading a.md…",
  ],
  ["counts comments", [call("Comment", "a.md"), call("Comment", "a.md")], "2 comments"],
  ["mentions a listing when it is all there is", [call("List", "")], "Looked through the folder"],
])("the line %s", (_, tools, line) => {
  expect(summarize(tools)).toBe(line);
});

test("the line follows the interface's language", () => {
  language.value = "zh";
  expect(summarize([read("修伞的人.md"), edit(1, 2)])).toBe("已读 修伞的人.md · 2 处修改");
});

test("a tool that the model made up is named as such", () => {
  expect(describeCall({ ...call("constructor", "", "failed"), made_up: true })).toBe(
    "Asked for “constructor”, which Burnish does not have",
  );
});

test("a tool that the page has no words for is shown by its name", () => {
  expect(describeCall(call("Count", "a.md", "running"))).toBe("Using Count (a.md)…");
  expect(describeCall(call("Count", "", "failed"))).toBe("Could not use Count");
  const calls = [read("a.md"), call("Count", "a.md"), call("Count", "b.md")];
  expect(summarize(calls)).toBe("Read a.md · Used Count");
});
