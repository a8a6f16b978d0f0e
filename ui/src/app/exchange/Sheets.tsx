// Whichever of the sheets for Word and HTML is open.

import type { JSX } from "preact";
import type { Sheet } from "../../state/exchange";
import { ExportSheet } from "./ExportSheet";
import { Report } from "./Report";
import "./exchange.css";

export function Sheets({ sheet }: { sheet: Sheet }): JSX.Element {
  return sheet.type === "export" ? <ExportSheet {...sheet} /> : <Report {...sheet} />;
}
