// Everything of the conversation's column that has to reach the engine before its workspace closes.

import { saveBrief } from "../brief/store";
import { attachmentsStored } from "../composer/unsent";
import { planStored } from "../../state/sessions/plan";

export async function savePanel(): Promise<void> {
  await Promise.all([saveBrief(), planStored(), attachmentsStored()]);
}
