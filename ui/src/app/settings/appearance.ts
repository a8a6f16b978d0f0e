// Keeps the page's language, theme and text size in step with the preferences and with the system.

import { effect, signal } from "@preact/signals";
import { request } from "../../engine/client";
import type { Theme } from "../../engine/protocol";
import { language } from "../../i18n";
import { MAC } from "../../parts/keys";
import { report } from "../../parts/notices";
import { preferences } from "../../state/settings";

export function followPreferences(): void {
  document.documentElement.classList.toggle("mac", MAC);
  document.documentElement.classList.toggle("linux", navigator.platform.startsWith("Linux"));
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const readSystem = (): { language: "en" | "zh"; theme: "light" | "dark" } => ({
    language: navigator.language.startsWith("zh") ? "zh" : "en",
    theme: dark.matches ? "dark" : "light",
  });
  const system = signal(readSystem());
  const refresh = (): void => {
    system.value = readSystem();
  };
  dark.addEventListener("change", refresh);
  window.addEventListener("languagechange", refresh);

  effect(() => {
    const { language: tongue, theme, text_size } = preferences.value;
    const chosen = tongue === "system" ? system.value.language : tongue;
    language.value = chosen;
    document.documentElement.lang = chosen === "zh" ? "zh-Hans" : "en";
    document.documentElement.dataset.theme = theme === "system" ? system.value.theme : theme;
    document.documentElement.style.setProperty("--text-scale", String(text_size / 100));
  });

  let framed: Theme = "system";
  effect(() => {
    const { theme } = preferences.value;
    if (theme !== framed) request({ area: "shell", type: "set_theme", theme }).catch(report);
    framed = theme;
  });
}
