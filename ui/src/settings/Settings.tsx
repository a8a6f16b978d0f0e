// The Settings dialog: the model, the language and the theme.

import type { JSX } from "preact";
import { t } from "../i18n";
import { Dialog } from "../parts/Dialog";
import { Switch } from "../parts/Switch";
import { ConnectForm } from "./ConnectForm";
import { prefer, preferences, settingsOpen } from "./store";

export function Settings(): JSX.Element {
  return (
    <Dialog
      class="settings"
      title={t("settings.name")}
      onClose={() => {
        settingsOpen.value = false;
      }}
    >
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
    </Dialog>
  );
}
