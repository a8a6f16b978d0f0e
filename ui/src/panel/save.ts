// Everything of the conversation's column that has to reach the engine before its workspace closes.

import { saveBrief } from "../brief/store";
import { attachmentsStored } from "../composer/unsent";
import { planStored } from "../plan/steps";

export async function savePanel(): Promise<void> {
  await Promise.all([saveBrief(), planStored(), attachmentsStored()]);
}
