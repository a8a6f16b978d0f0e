// The real engine in a process of its own (tests/src/bin/piped-engine.rs), with a scratch home.

import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { afterAll } from "vitest";
import type { Event } from "../../../engine/protocol";

export interface Answer {
  reply?: { value?: unknown; ids?: number[] };
  problem?: unknown;
  events: Event[];
}

const program = resolve("..", process.env.CARGO_TARGET_DIR ?? "target", "debug/piped-engine");
if (!existsSync(program))
  throw new Error(`no ${program}: run "cargo build -p burnish-tests" first`);

/** In memory where the system has such a folder, since every save waits for the disk. */
export const scratch = realpathSync(
  mkdtempSync(join(existsSync("/dev/shm") ? "/dev/shm" : tmpdir(), "burnish-")),
);
const home = join(scratch, "home");

const engine = spawn(program, {
  env: { HOME: home, BURNISH_HOME: home, BURNISH_LOCAL_SERVERS: "none" },
  stdio: ["pipe", "pipe", "inherit"],
});
const lines = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
const ended = new Promise((done) => engine.on("close", done));

afterAll(async () => {
  engine.stdin.end();
  await ended;
  rmSync(scratch, { recursive: true });
});

/** The folders opened so far and their records, which would make each later opening slower. */
export function leftovers(): string[] {
  const within = (folder: string): string[] =>
    existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return [...within(scratch), ...within(join(home, "workspaces"))].filter((path) => path !== home);
}

export async function obey(order: object): Promise<Answer> {
  engine.stdin.write(`${JSON.stringify(order)}\n`);
  const { done, value } = await lines.next();
  if (done) throw new Error(`the engine ended on ${JSON.stringify(order)}`);
  return JSON.parse(value);
}
