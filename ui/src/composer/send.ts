// Sending what is in the box: a prompt for the model, or a command that the window carries out.

import { openPass } from "../pass/state";
import { compact } from "../sessions/rounds";
import { mode, showSession } from "../sessions/store";
import { attached } from "./attachments";
import { submit, typed } from "./compose";

/** Each is given the words after its name, and resolves to whether they have been dealt with. */
const COMMANDS = {
  pass(instruction: string): boolean {
    openPass(instruction);
    return true;
  },
  plan(prompt: string): Promise<boolean> | boolean {
    mode.value = "plan";
    return !prompt || submit(prompt, attached.value);
  },
  compact(rest: string): boolean {
    return compact() && !rest;
  },
  new(prompt: string): Promise<boolean> | boolean {
    void showSession(null);
    return !prompt || submit(prompt, attached.value);
  },
};

export const COMMAND_NAMES = Object.keys(COMMANDS) as (keyof typeof COMMANDS)[];

let sending: Promise<void> | null = null;

/** A second Enter waits until the first has been answered, and sends whatever is left then. */
export async function sendTyped(): Promise<void> {
  while (sending) await sending;
  sending = send().finally(() => {
    sending = null;
  });
  await sending;
}

/** The words leave the box only once they are taken. Any typed meanwhile stay. */
async function send(): Promise<void> {
  const sent = typed.value;
  const prompt = sent.trim();
  const [first] = prompt.split(/\s/, 1);
  if (!first) return;
  const command = COMMAND_NAMES.find((name) => `/${name}` === first.toLowerCase());
  const taken = await (command
    ? COMMANDS[command](prompt.slice(first.length).trim())
    : submit(prompt, attached.value));
  if (taken && typed.value.startsWith(sent)) typed.value = typed.value.slice(sent.length);
}
