// What a conversion could not carry, in the writer's language.

import type { Loss } from "../../engine/protocol";
import { t } from "../../i18n";

export function describeLoss(loss: Loss): string {
  if (loss.code === "word_feature") {
    return t("loss.word_feature", { ...loss, feature: t(`loss.feature.${loss.feature}`) });
  }
  const values = Object.entries(loss).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.join(", ") : value,
  ]);
  // This compiles only while every code has a sentence in both languages.
  return t(`loss.${loss.code}`, Object.fromEntries(values));
}
