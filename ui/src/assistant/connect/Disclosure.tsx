// The plain statement of who receives the writer's text, and where the keys are kept.

import type { JSX } from "preact";
import type { Connection, KeyPlace } from "../../engine/protocol";
import { t } from "../../i18n";

/** Only the engine says that an address is local, so one that is still being typed is not. */
export interface Receiver extends Pick<Connection, "name" | "base_url" | "local"> {
  key: KeyPlace | "unstored" | null;
}

function who({ name, base_url }: Receiver): string {
  const host = hostOf(base_url);
  if (!host) return t("connect.no_address");
  return t(name && name !== host ? "connect.named" : "connect.unnamed", { name, host });
}

function whoReceives(light: Receiver, heavy: Receiver): string {
  if (who(light) === who(heavy) && light.local === heavy.local) {
    return t(light.local ? "connect.receiver_local" : "connect.receiver", { who: who(light) });
  }
  const placed = (one: Receiver): string =>
    one.local ? t("connect.here", { who: who(one) }) : who(one);
  return t("connect.receivers", { light: placed(light), heavy: placed(heavy) });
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

export function Disclosure({ light, heavy }: { light: Receiver; heavy: Receiver }): JSX.Element {
  const places = new Set([light.key, heavy.key].flatMap((key) => (key ? whereKept(key) : [])));
  return (
    <div class="disclosure hint">
      <p>{whoReceives(light, heavy)}</p>
      {[...places].map((place) => (
        <p key={place}>{place}</p>
      ))}
    </div>
  );
}
