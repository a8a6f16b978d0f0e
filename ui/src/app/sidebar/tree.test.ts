// The rows of the sidebar.

import { expect, test } from "vitest";
import { canMove, rowsOf, treeOf } from "./tree";

test("an empty folder has a row, and a folded one stands for all that is pending in it", () => {
  const drafts = [
    ["a.md", 1],
    ["book/1.md", 2],
    ["book/old/2.md", 3],
    ["suggested/new.md", 1],
  ].map(([path, pending], id) => ({ id, path, pending, on_disk: true }));
  const rows = rowsOf(treeOf(drafts, ["book", "book/old", "empty"]), new Set(["book"]));
  expect(rows.map(({ path, level, pending }) => [path, level, pending])).toEqual([
    ["a.md", 1, 1],
    ["book", 1, 5],
    ["empty", 1, 0],
    ["suggested", 1, 1],
    ["suggested/new.md", 2, 1],
  ]);
});

test("a folder can go anywhere but into itself or to where it is", () => {
  const places = ["", "a", "a/book", "a/book/old", "a/book 2"];
  expect(places.filter((place) => canMove("a/book", place))).toEqual(["", "a/book 2"]);
});
