// Turns pasted rich text into Markdown. The writer may go on typing while Rust converts it.

import { isolateHistory } from "@codemirror/commands";
import {
  type ChangeDesc,
  ChangeSet,
  type EditorState,
  StateEffect,
  StateField,
} from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { request } from "../../engine/client";
import { t } from "../../i18n";
import { toast } from "../../parts/notices";
import type { Span } from "../../parts/spans";
import { Sequence } from "../../parts/tasks";
import { draftOf } from "../../state/drafts/draft";
import type { Replica } from "../../state/sync/replica";
import { nodesAt } from "../text/syntax";

const LITERAL = new Set([
  "InlineCode",
  "FencedCode",
  "Math",
  "MathBlock",
  "FrontMatter",
  "HTMLBlock",
  "CommentBlock",
]);

const expect = StateEffect.define<Span>();
const forget = StateEffect.define<null>();

/** Typing at a place goes after it. A selection that is typed into is no longer replaced. */
function follow({ from, to }: Span, changes: ChangeDesc, afterPaste: boolean): Span {
  const start = changes.mapPos(afterPaste ? to : from, afterPaste ? 1 : -1);
  if (changes.touchesRange(from, to)) return { from: start, to: start };
  return { from: changes.mapPos(from), to: changes.mapPos(to) };
}

/** Where each paste that is being converted will go, oldest first. */
export const pastePlaces = StateField.define<readonly Span[]>({
  create: () => [],
  update(before, transaction) {
    const { changes, effects } = transaction;
    const afterPaste = transaction.isUserEvent("input.paste.rich");
    const spans = before.map((span) => follow(span, changes, afterPaste));
    for (const effect of effects) {
      if (effect.is(expect)) spans.push(effect.value);
      else if (effect.is(forget)) spans.shift();
    }
    return spans;
  },
});

/** Whether the caret is where Markdown's marks would mean nothing. */
export function takesOnlyText(state: EditorState): boolean {
  const { from, to } = state.selection.main;
  return nodesAt(state, from, -1).some((node) => {
    const unclosed = node.name === "FencedCode" && node.getChildren("CodeMark").length < 2;
    return LITERAL.has(node.name) && (to < node.to || unclosed);
  });
}

/** The line breaks that make an empty line with those that are there, unless the draft ends. */
function parting(beside: string): string {
  return /[^\n]/.test(beside) ? "\n".repeat(beside.startsWith("\n") ? 1 : 2) : "";
}

/** Any `notes` go at the end of the draft, in the same step. */
function land(replica: Replica, text: string, standsApart: boolean, notes = ""): void {
  const { from, to } = replica.state.field(pastePlaces)[0] ?? replica.state.selection.main;
  replica.transact({ effects: forget.of(null) });
  if (!text) return;
  const { state } = replica;
  const before = [...state.sliceDoc(Math.max(0, from - 2), from)].reverse().join("");
  const insert = standsApart ? parting(before) + text + parting(state.sliceDoc(to, to + 2)) : text;
  const pasted = state.changes({ from, to, insert });
  const end = pasted.newLength;
  const last = [...pasted.apply(state.doc).sliceString(Math.max(0, end - 2))].reverse().join("");
  const defined = notes ? { from: end, insert: `${parting(last)}${notes}\n` } : [];
  const changes = pasted.compose(ChangeSet.of(defined, end));
  const waited = state.selection.main.from === from && state.selection.main.to === to;
  replica.transact({
    changes,
    selection: waited ? { anchor: pasted.mapPos(to, 1) } : undefined,
    scrollIntoView: waited,
    userEvent: "input.paste.rich",
    annotations: isolateHistory.of("full"),
  });
}

const converting = new Sequence();

/** Lands where the selection is now, even if the draft has left the page meanwhile. */
export function pasteRich(view: EditorView, html: string, plain: string): Promise<void> {
  const { id: draft, replica } = draftOf(view.state);
  const { from, to } = replica.state.selection.main;
  replica.transact({ effects: expect.of({ from, to }) });
  return converting.run(async () => {
    const pasted = await request({ area: "publish", type: "paste", draft, html }).catch(
      (problem) => {
        land(replica, plain, false);
        throw problem;
      },
    );
    if (pasted.type === "too_large") {
      land(replica, plain, false);
      toast(t("publish.paste.too_large", pasted));
    } else if (pasted.type === "plain") {
      land(replica, plain || pasted.text, false);
    } else if (pasted.type === "corrected") {
      land(replica, pasted.text, false);
    } else {
      land(replica, pasted.text, pasted.stands_apart, pasted.notes);
      const count = pasted.lost_images;
      if (count) toast(t("publish.paste.lost_images", { count }));
    }
  });
}
