// The plain statement of who receives the writer's text, and where the key is kept.

import type { JSX } from "preact";
import type { Connection, KeyPlace } from "../engine/protocol";
import { t } from "../i18n";

/** Only the engine says that an address is local, so one that is still being typed is not. */
type Receiver = Pick<Connection, "name" | "base_url" | "local">;

function whoReceives({ name, base_url, local }: Receiver): string {
  const host = hostOf(base_url);
  if (!host) return t("connect.receiver", { who: t("connect.no_address") });
  const who = t(name && name !== host ? "connect.named" : "connect.unnamed", { name, host });
  return t(local ? "connect.receiver_local" : "connect.receiver", { who });
}

function hostOf(address: string): string {
  try {
    return new URL(address).host;
  } catch {
    return "";
  }
}

function whereKept(place: KeyPlace | "unstored"): string {
  return place === "unstored" ? t("connect.key_will") : t(`connect.key_${place.type}`, place);
}

interface Props {
  receiver: Receiver;
  keyPlace: KeyPlace | "unstored" | null;
}

export function Disclosure({ receiver, keyPlace }: Props): JSX.Element {
  return (
    <div class="disclosure hint">
      <p>{whoReceives(receiver)}</p>
      {keyPlace && <p>{whereKept(keyPlace)}</p>}
    </div>
  );
}
