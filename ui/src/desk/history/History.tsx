// The open draft's history: its versions, and the chosen one in the desk's place.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { setTo } from "../../parts/signals";
import type { Draft } from "../../state/drafts/draft";
import { shownDraft } from "../../state/drafts/store";
import { comparing } from "../../state/panes";
import { Comparison } from "./Comparison";
import { Timeline } from "./store";
import { Versions } from "./Versions";

export function History({ actions }: { actions: ComponentChildren }): JSX.Element | null {
  const draft = shownDraft.value;
  return draft && <OfDraft draft={draft} actions={actions} />;
}

function OfDraft({ draft, actions }: { draft: Draft; actions: ComponentChildren }): JSX.Element {
  const history = useMemo(() => new Timeline(draft.id), [draft.id]);
  const compared = history.compared.value;
  useLayoutEffect(() => {
    comparing.value = compared !== null;
    return setTo(comparing, false);
  }, [compared !== null]);
  return (
    <>
      {compared && comparing.value && <Comparison {...compared} draft={draft} actions={actions} />}
      <Versions history={history} path={draft.path.value} />
    </>
  );
}
