// What stands beside the text: padlocks and the selection's tools on the left, comments on the right.
// Each names in `data-at` the offset of the character that it stands beside the end of.

import type { EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { NoteView } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { IconButton } from "../../parts/Button";
import { InlineEditor } from "../../parts/InlineEditor";
import { Menu } from "../../parts/Menu";
import { report } from "../../parts/notices";
import { withKeys } from "../../state/commands";
import { draftOf } from "../../state/drafts/draft";
import { runJob } from "../../state/sessions/compose";
import { jobs } from "../../state/sessions/jobs";
import { connection } from "../../state/settings";
import { isFinding } from "../find/state";
import { Comment } from "./Comment";
import {
  commentingOf,
  finishComment,
  type PendingNote,
  remove,
  toggleLock,
  writeComment,
} from "./commands";

interface Props {
  view: EditorView;
  state: EditorState;
  notes: readonly NoteView[];
}

export function MarginItems({ view, state, notes }: Props): JSX.Element {
  const commenting = commentingOf(state);
  const { from, to, head, empty } = state.selection.main;
  const locks = notes.filter(({ body }) => body.type === "lock");
  const locked = locks.some((lock) => lock.from <= from && to <= lock.to);
  const comment = (note: NoteView): JSX.Element | false =>
    note.body.type === "comment" && (
      <Comment key={note.id} view={view} note={note} {...note.body} />
    );
  return (
    <div lang={language.value}>
      <div class="column">
        {!empty && !commenting && !isFinding(state) && (
          // biome-ignore lint/a11y/noStaticElementInteractions: it only leaves the focus in the text.
          <div
            class="tools card"
            data-at={Math.max(head, from + 1)}
            onMouseDown={(event) => event.preventDefault()}
          >
            <IconButton
              icon="comment"
              small
              label={withKeys(t("desk.comment"), "note.comment")}
              action="comment"
              onClick={() => writeComment(view)}
            />
            {!locked && (
              <IconButton
                icon="lock"
                small
                label={withKeys(t("desk.lock"), "note.lock")}
                action="lock"
                onClick={() => toggleLock(view)}
              />
            )}
            {!locked && <Jobs />}
          </div>
        )}
        {locks.map(({ id, from }) => (
          <IconButton
            key={id}
            icon="lock"
            class="icon-button padlock"
            label={t("desk.unlock")}
            action="unlock"
            data-at={from + 1}
            onClick={() => {
              remove(view, "unlock", [id]);
              view.focus();
            }}
          />
        ))}
      </div>
      <div class="column">{notes.map(comment)}</div>
      <div class="column">
        {commenting && <NewComment key={commenting.editing?.note} view={view} {...commenting} />}
      </div>
    </div>
  );
}

function NewComment({ view, to, editing }: { view: EditorView } & PendingNote): JSX.Element {
  const sending = useRef(false);
  const finish = async (text: string): Promise<void> => {
    if (sending.current) return;
    sending.current = true;
    await finishComment(view, text).catch(report);
    sending.current = false;
  };
  return (
    <div class="new-comment card" data-at={to}>
      <InlineEditor
        draft={draftOf(view.state)}
        topic={`comment ${editing?.note ?? ""}`}
        label={t("desk.commentText")}
        confirm={t(editing ? "desk.save" : "desk.comment")}
        initial={editing?.former ?? ""}
        onConfirm={finish}
        onCancel={() => finish("")}
      />
    </div>
  );
}

/** Those of Burnish's own that work on a passage. */
const ON_A_PASSAGE = ["polish", "tighten", "expand", "critique", "translate"] as const;

/** The editing jobs, offered beside a selection. */
function Jobs(): JSX.Element | null {
  if (!connection.value) return null;
  const items = [
    ...ON_A_PASSAGE.map((name) => ({ name, label: t(`desk.job.${name}`) })),
    ...jobs.value
      .filter(({ name, own }) => own && !ON_A_PASSAGE.some((known) => known === name))
      .map(({ name }) => ({ name, label: name })),
  ].map(({ name, label }) => ({ action: `job-${name}`, label, run: () => runJob(name) }));
  return <Menu label={t("desk.jobs")} items={items} />;
}
