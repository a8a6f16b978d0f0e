// Two ways out for words that their own file cannot take: another file, and the clipboard.

import type { JSX } from "preact";
import { request } from "../../engine/client";
import { t } from "../../i18n";
import { Button } from "../../parts/Button";
import { copyText } from "../../parts/clipboard";
import { report, toast } from "../../parts/notices";
import { nameOf } from "../../parts/paths";
import type { Draft } from "../../state/drafts/draft";

async function saveCopy({ id, path, replica }: Draft): Promise<void> {
  const file = nameOf(path.value);
  const dot = file.lastIndexOf(".");
  const [name, extension] = [file.slice(0, dot), file.slice(dot + 1)];
  const out = await request({ area: "shell", type: "pick_save_path", name, extension });
  if (out === null) return;
  await replica.flush();
  await request({ area: "draft", type: "save_copy", draft: id, out });
  toast(t("rescue.saved", { path: out }));
}

async function copy({ replica }: Draft): Promise<void> {
  await copyText(replica.state.doc.toString());
  toast(t("rescue.copied"));
}

export function Rescue({ draft }: { draft: Draft }): JSX.Element {
  return (
    <>
      <Button look="outline" action="save-copy" onClick={() => saveCopy(draft).catch(report)}>
        {t("rescue.save")}
      </Button>
      <Button look="outline" action="copy-text" onClick={() => copy(draft).catch(report)}>
        {t("rescue.copy")}
      </Button>
    </>
  );
}
