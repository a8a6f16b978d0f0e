// The list of drafts in their folders, with what is pending in each.

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { drafts, goToDraft } from "../app/workspace";
import { openDraftId } from "../desk";
import type { DraftEntry } from "../engine/protocol";
import { t } from "../i18n";
import { Icon } from "../parts/Icon";
import { OneLine } from "../parts/OneLine";
import { type Folder, treeOf } from "./tree";

export function Drafts(): JSX.Element {
  return (
    <div class="drafts scroll">
      <Contents folder={treeOf(drafts.value)} />
      {drafts.value.length === 0 && <p class="hint">{t("sidebar.empty")}</p>}
    </div>
  );
}

function Contents({ folder }: { folder: Folder }): JSX.Element {
  return (
    <ul>
      {folder.drafts.map(({ name, entry }) => (
        <Draft key={entry.id} name={name} {...entry} />
      ))}
      {[...folder.folders].map(([name, inner]) => (
        <li key={`${name}/`}>
          <details open>
            <summary class="row">
              <OneLine text={name} />
              <Icon name="right" small />
              <Pending count={inner.pending} />
            </summary>
            <Contents folder={inner} />
          </details>
        </li>
      ))}
    </ul>
  );
}

function Draft({ id, name, path, pending, on_disk }: DraftEntry & { name: string }): JSX.Element {
  const current = useComputed(() => openDraftId.value === id);
  return (
    <li>
      <button
        type="button"
        class="row"
        title={on_disk ? path : t("sidebar.suggested_hint")}
        data-path={path}
        aria-current={current.value}
        onClick={() => goToDraft(id)}
      >
        <OneLine text={name} />
        {on_disk ? (
          <Pending count={pending} />
        ) : (
          <span class="count">{t("sidebar.suggested")}</span>
        )}
      </button>
    </li>
  );
}

function Pending({ count }: { count: number }): JSX.Element | null {
  if (count === 0) return null;
  const label = t("sidebar.pending", { count });
  return (
    <span class="count" role="img" aria-label={label} title={label}>
      {count}
    </span>
  );
}
