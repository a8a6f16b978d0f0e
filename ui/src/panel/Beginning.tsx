// What a session shows before its first round: set-up or who will read, and some prompts to try.

import type { JSX } from "preact";
import { compose } from "../composer/compose";
import { t } from "../i18n";
import { Icon } from "../parts/Icon";
import { ConnectForm } from "../settings/ConnectForm";
import { Disclosure } from "../settings/Disclosure";
import { connection, namesOf, preferences, tested } from "../settings/store";

const STARTERS = ["starters.tighten", "starters.interest", "starters.order"] as const;

export function Beginning(): JSX.Element {
  const connected = connection.value;
  return (
    <div class="scroll beginning">
      {connected ? (
        <section class="ready" role="status">
          <h2>
            {tested.value && <Icon name="check" small />}
            {tested.value
              ? t("connect.done", { name: namesOf(connected) })
              : t("connect.reader", { name: connected[preferences.value.tier].model })}
          </h2>
          <Disclosure {...connected} />
        </section>
      ) : (
        <section class="welcome">
          <h2>{t("welcome.title")}</h2>
          <p class="lede">{t("welcome.lede")}</p>
          <ConnectForm />
        </section>
      )}
      <section class="starters">
        <h3 class="label">{t(connected ? "starters.try" : "starters.once_connected")}</h3>
        {STARTERS.map((key) => (
          <button key={key} type="button" onClick={() => compose(t(key), false)}>
            {t(key)}
            <Icon name="arrow" small />
          </button>
        ))}
      </section>
    </div>
  );
}
