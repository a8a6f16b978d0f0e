// The Settings dialog: the model, the language and the theme.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { IconButton } from "../parts/IconButton";
import { belongsToInputMethod } from "../parts/ime";
import { Switch } from "../parts/Switch";
import { ConnectForm } from "./ConnectForm";
import { prefer, preferences, settingsOpen } from "./store";

export function Settings(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.focus();
  }, []);
  const close = (): void => dialog.current?.close();

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    event.preventDefault();
    if (!belongsToInputMethod(event)) close();
  }

  return (
    <dialog
      ref={dialog}
      class="settings card"
      tabIndex={-1}
      aria-label={t("settings.name")}
      onKeyDown={onKeyDown}
      onClose={() => {
        settingsOpen.value = false;
      }}
    >
      <header>
        <h2>{t("settings.name")}</h2>
        <IconButton icon="close" label={t("settings.close")} data-action="close" onClick={close} />
      </header>
      <section aria-label={t("settings.appearance")}>
        <div class="choice">
          {t("settings.language")}
          <Switch
            name="language"
            label={t("settings.language")}
            // Each language is named in itself, for a writer who cannot read the other.
            options={[
              { value: "system", label: t("settings.system") },
              { value: "en", label: "English" },
              { value: "zh", label: "中文" },
            ]}
            value={preferences.value.language}
            onChange={(language) => prefer({ language })}
          />
        </div>
        <div class="choice">
          {t("settings.theme")}
          <Switch
            name="theme"
            label={t("settings.theme")}
            options={(["system", "light", "dark"] as const).map((value) => ({
              value,
              label: t(`settings.${value}`),
            }))}
            value={preferences.value.theme}
            onChange={(theme) => prefer({ theme })}
          />
        </div>
      </section>
      <section aria-label={t("settings.model")}>
        <ConnectForm />
      </section>
    </dialog>
  );
}
