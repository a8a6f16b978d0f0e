// The left column: the workspace, its drafts, and the way to Settings.

import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { goToDraft, openFolder, workspace } from "../app/workspace";
import { request } from "../engine/client";
import { t } from "../i18n";
import { Explanation } from "../parts/Explanation";
import { Icon } from "../parts/Icon";
import { IconButton } from "../parts/IconButton";
import { NameField } from "../parts/NameField";
import { OneLine } from "../parts/OneLine";
import { openSettings } from "../settings/store";
import { Drafts } from "./Drafts";
import "./sidebar.css";

// The page comes first: in a narrow window the sidebar gives way, until the writer asks for it.
const roomy = matchMedia("(min-width: 1100px)");
const expanded = signal(roomy.matches);
roomy.addEventListener("change", () => {
  expanded.value = roomy.matches;
});

export function Sidebar(): JSX.Element {
  const naming = useSignal(false);
  const now = workspace.value;
  const setNaming = (value: boolean) => (): void => {
    naming.value = value;
  };
  return (
    <nav class={expanded.value ? "sidebar" : "sidebar collapsed"} aria-label={t("sidebar.name")}>
      <div class="bar">
        <IconButton
          icon="sidebar"
          label={t(expanded.value ? "sidebar.hide" : "sidebar.show")}
          aria-expanded={expanded.value}
          data-action="toggle-sidebar"
          onClick={() => {
            expanded.value = !expanded.value;
          }}
        />
        {now.state === "open" && (
          <IconButton
            icon="plus"
            label={t("sidebar.new_draft")}
            data-action="new-draft"
            onClick={setNaming(true)}
          />
        )}
      </div>
      {now.state === "open" && (
        <div class="workspace" key={now.path}>
          <header>
            <h2 class="label" title={now.path}>
              <OneLine text={now.name} />
            </h2>
            <IconButton
              icon="folder"
              label={t("app.open_folder")}
              data-action="open-folder"
              onClick={openFolder}
            />
          </header>
          {naming.value && <NewDraft onClose={setNaming(false)} />}
          <Drafts />
        </div>
      )}
      <button
        type="button"
        class="row foot"
        aria-label={t("settings.name")}
        data-action="settings"
        onClick={openSettings}
      >
        <Icon name="settings" />
        <span>{t("settings.name")}</span>
      </button>
    </nav>
  );
}

function NewDraft({ onClose }: { onClose: () => void }): JSX.Element {
  const problem = useSignal<unknown>(null);

  async function create(name: string): Promise<void> {
    try {
      const id = await request({ area: "draft", type: "create", name });
      onClose();
      await goToDraft(id);
    } catch (thrown) {
      problem.value = thrown;
    }
  }

  return (
    <div class="new-draft">
      <NameField label={t("sidebar.draft_name")} onName={create} onCancel={onClose} />
      {problem.value !== null && <Explanation problem={problem.value} />}
    </div>
  );
}
