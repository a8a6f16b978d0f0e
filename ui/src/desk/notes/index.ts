// Locks, comments and the fence, as one extension of a draft's editor.

import type { Extension } from "@codemirror/state";
import type { Owner } from "../owner";
import { noteCommands } from "./commands";
import { margins } from "./margins";
import { tints } from "./tints";

export function notes(draft: Owner): Extension {
  return [noteCommands(draft), tints, margins];
}
