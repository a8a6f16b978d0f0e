// The menu beside the brief: the longer jobs, and the session's export, costs and scenes.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { SessionId } from "../../engine/protocol";
import { t } from "../../i18n";
import { Menu } from "../../parts/Menu";
import { report } from "../../parts/notices";
import { setTo } from "../../parts/signals";
import { runJob } from "../../state/sessions/compose";
import { openPass } from "../../state/sessions/pass";
import { exportSession } from "../../state/sessions/store";
import { Details } from "../details/Details";

export function SessionMenu({ session }: { session: SessionId | null }): JSX.Element {
  const sheet = useSignal<JSX.Element | null>(null);
  const items = [
    { action: "pass", label: t("pass.open"), run: () => openPass() },
    { action: "init", label: t("slash.init"), run: () => void runJob("init") },
  ];
  if (session !== null) {
    const open = (Sheet: typeof Details): void => {
      sheet.value = <Sheet session={session} onClose={setTo(sheet, null)} />;
    };
    const save = (): Promise<void> => exportSession(session).catch(report);
    items.push(
      { action: "export-session", label: t("sessions.export"), run: save },
      { action: "details", label: t("details.name"), run: () => open(Details) },
      {
        action: "scenes",
        label: t("scenes.name"),
        run: () => import("../details/ModelView").then(({ ModelView }) => open(ModelView), report),
      },
    );
  }

  return (
    <>
      <Menu label={t("details.menu")} items={items} />
      {sheet.value}
    </>
  );
}
