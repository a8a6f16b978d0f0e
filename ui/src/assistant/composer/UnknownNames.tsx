// Says which names after an `@` would include no draft.

import type { JSX } from "preact";
import { t } from "../../i18n";

export function UnknownNames({ names, advice }: { names: string[]; advice?: string }): JSX.Element {
  const listed = names.map((name) => `@${name}`).join(t("trace.comma"));
  return (
    <div class="explanation" role="alert">
      <p>{t("composer.unknown_names", { names: listed, count: names.length })}</p>
      {advice && <p class="hint">{advice}</p>}
    </div>
  );
}
