// Money and tokens, in the writer's language.

import type { Spent } from "../../engine/protocol";
import { language, t } from "../../i18n";

/** Small sums keep two figures, since a round often costs less than a cent. */
export function dollars(usd: number): string {
  const digits = usd > 0 && usd < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return usd.toLocaleString(language.value, { style: "currency", currency: "USD", ...digits });
}

/** None if no turn had a known price. */
export function costOf({ usd, unpriced_turns }: Spent): string | null {
  if (usd === null) return null;
  return unpriced_turns > 0 ? t("details.at_least", { sum: dollars(usd) }) : dollars(usd);
}
