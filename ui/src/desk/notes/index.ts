// Locks, comments and the fence, as one extension of a draft's editor.

import type { Extension } from "@codemirror/state";
import { intent } from "./commands";
import { margins } from "./margins";
import { tints } from "./tints";

export const notes: Extension = [intent, tints, margins];
