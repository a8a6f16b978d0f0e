// Everything of the conversation's column that has to reach the engine before its workspace closes.

import { planSaves } from "../../state/sessions/plan";
import { saveBrief } from "../brief/store";
import { attachmentSaves } from "../composer/unsent";

export async function savePanel(): Promise<void> {
  await Promise.all([saveBrief(), planSaves.finished, attachmentSaves.finished]);
}
