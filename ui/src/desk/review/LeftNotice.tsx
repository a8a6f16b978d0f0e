// What came of accepting several, and the two ways on with those that were left.

import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { t } from "../../i18n";
import { Button } from "../../parts/Button";
import { report } from "../../parts/notices";
import type { AcceptSummary } from "../../state/review/field";
import { focusCard, makeCurrent } from "../../state/review/focus";
import { acceptSeveral } from "./commands";

interface Props {
  view: EditorView;
  summary: AcceptSummary;
}

export function LeftNotice({ view, summary }: Props): JSX.Element {
  const { accepted, left, warned } = summary;
  const goToFirst = (): boolean => makeCurrent(view, left[0]);
  const acceptWarned = (): Promise<void> => acceptSeveral(view, left, true).catch(report);
  const offer = (name: string, label: string, act: () => unknown): JSX.Element => (
    <Button
      look="outline"
      action={name}
      // Marks that recede on blur would move the button from under the pointer.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => {
        focusCard(view);
        act();
      }}
    >
      {label}
    </Button>
  );
  return (
    <div class="left">
      <p>{t(accepted ? "desk.leftAfter" : "desk.left", { accepted, count: left.length })}</p>
      <div class="offers">
        {offer("go-through", t("desk.goThrough", { count: left.length }), goToFirst)}
        {warned > 0 &&
          offer("accept-warned", t("desk.acceptWarned", { count: warned }), acceptWarned)}
      </div>
    </div>
  );
}
