// One comment in the margin. With the focus it opens in full, and offers what can be done about it.

import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import type { Author, NoteId, NoteView } from "../../engine/protocol";
import { language, t } from "../../i18n";
import { Button } from "../../parts/Button";
import { daysAgo } from "../../parts/days";
import { Icon } from "../../parts/Icon";
import { OneLine } from "../../parts/OneLine";
import { scriptOf } from "../../parts/script";
import { askToEdit } from "../../state/sessions/compose";
import { editComment, remove } from "./commands";
import { setReading } from "./tints";

interface Props {
  view: EditorView;
  note: NoteView;
  author: Author;
  text: string;
  created: number;
}

/** The time today, the day this week, and the date before that. */
function when(time: number): string {
  const days = daysAgo(time);
  const date = new Date(time);
  if (days <= 0) return date.toLocaleString(language.value, { timeStyle: "short" });
  if (days <= 6) return date.toLocaleString(language.value, { weekday: "short" });
  return date.toLocaleString(language.value, { month: "short", day: "numeric" });
}

export function bylineOf({ author, created }: Pick<Props, "author" | "created">): string {
  const name = typeof author === "string" ? t(`desk.author.${author}`) : author.person;
  return t("desk.byline", { name, when: when(created) });
}

export function Comment({ view, note, author, text, created }: Props): JSX.Element {
  const byline = bylineOf({ author, created });
  // Later, because the focus may move in the middle of the editor's own update.
  const read = (id: NoteId | null): void =>
    queueMicrotask(() => view.dispatch({ effects: setReading.of(id) }));

  const address = (): void => {
    view.dispatch({ selection: { anchor: note.from, head: note.to } });
    void askToEdit(t("desk.addressPrompt", { text }));
  };

  const resolve = (): void => {
    remove(view, "resolve", [note.id]);
    view.focus();
  };

  return (
    <div
      class="margin-note"
      role="note"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the focus is what opens it.
      tabIndex={0}
      aria-label={t("desk.commentBy", { byline, text })}
      data-note={note.id}
      data-at={note.to}
      onFocusIn={() => read(note.id)}
      onFocusOut={() => read(null)}
    >
      <b class="beside">
        <Icon name="comment" small />
        <OneLine text={byline} />
      </b>
      <p lang={scriptOf(text) ?? undefined}>{text}</p>
      <div class="actions">
        <Button action="address" onClick={address}>
          {t("desk.address")}
        </Button>
        {author === "writer" && (
          <Button action="edit-comment" onClick={() => editComment(view, note, text)}>
            {t("desk.editComment")}
          </Button>
        )}
        <Button action="resolve" onClick={resolve}>
          {t("desk.resolve")}
        </Button>
      </div>
    </div>
  );
}
