// What can be worked on as a whole: a draft, each folder that holds some, or the workspace.

import type { DraftEntry } from "../engine/protocol";
import { t } from "../i18n";
import type { Option } from "../parts/Select";
import { drafts } from "../app/opening";

/** Each option's value is its path. */
export function manuscripts(draft: DraftEntry | undefined): Option[] {
  const folders = drafts.value.flatMap(({ path }) =>
    Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)),
  );
  return [
    ...(draft ? [{ value: draft.path, label: t("pass.draft", { path: draft.path }) }] : []),
    ...[...new Set(folders)].map((path) => ({ value: path, label: t("pass.folder", { path }) })),
    { value: "", label: t("pass.everything") },
  ];
}
