// The editing jobs, offered beside a selection.

import type { JSX } from "preact";
import { t } from "../../i18n";
import { Menu } from "../../parts/Menu";
import { runJob } from "../../state/sessions/compose";
import { jobs } from "../../state/sessions/jobs";
import { connection } from "../../state/settings";

/** Those of Burnish's own that work on a passage. */
const ON_A_PASSAGE = ["polish", "tighten", "expand", "critique", "translate"] as const;

export function Jobs(): JSX.Element | null {
  if (!connection.value) return null;
  const items = [
    ...ON_A_PASSAGE.map((name) => ({ name, label: t(`desk.job.${name}`) })),
    ...jobs.value
      .filter(({ name, own }) => own && !ON_A_PASSAGE.some((known) => known === name))
      .map(({ name }) => ({ name, label: name })),
  ].map(({ name, label }) => ({ action: `job-${name}`, label, run: () => runJob(name) }));
  return <Menu label={t("desk.jobs")} items={items} />;
}
