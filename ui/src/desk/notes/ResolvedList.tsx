// The resolved comments, listed from the status line, from where one can be reopened.

import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import type { ResolvedComment } from "../../engine/protocol";
import { report } from "../../parts/notices";
import { scriptOf } from "../../parts/script";
import { StatusList } from "../review/StatusList";
import { bylineOf } from "./Comment";
import { reopen } from "./commands";

interface Props {
  view: EditorView;
  comments: readonly ResolvedComment[];
}

function Entry({ quote, body }: ResolvedComment): JSX.Element | null {
  if (body.type !== "comment") return null;
  return (
    <div>
      <p class="wording quote" lang={scriptOf(quote) ?? undefined}>
        {quote}
      </p>
      <p class="remark" lang={scriptOf(body.text) ?? undefined}>
        {body.text}
      </p>
      <p>{bylineOf(body)}</p>
    </div>
  );
}

export function ResolvedList({ view, comments }: Props): JSX.Element {
  const revive = ({ id }: ResolvedComment): Promise<void> => reopen(view, id).catch(report);
  return <StatusList name="resolved" items={comments} Entry={Entry} onAction={revive} />;
}
