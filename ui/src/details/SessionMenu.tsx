// The menu on the session bar: the only way to its costs, and behind the scenes.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { SessionId } from "../engine/protocol";
import { t } from "../i18n";
import { Menu } from "../parts/Menu";
import { report } from "../parts/notices";
import { Details } from "./Details";

export function SessionMenu({ session }: { session: SessionId }): JSX.Element {
  const sheet = useSignal<JSX.Element | null>(null);

  function open(Sheet: typeof Details): void {
    sheet.value = <Sheet session={session} onClose={close} />;
  }

  function close(): void {
    sheet.value = null;
  }

  return (
    <>
      <Menu
        label={t("details.menu")}
        items={[
          { action: "details", label: t("details.name"), run: () => open(Details) },
          {
            action: "scenes",
            label: t("scenes.name"),
            run: () => import("./Scenes").then(({ Scenes }) => open(Scenes), report),
          },
        ]}
      />
      {sheet.value}
    </>
  );
}
