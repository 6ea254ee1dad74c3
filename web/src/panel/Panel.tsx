// The tabs of results.
import type { JSX } from "preact";
import type { Board } from "../model/board";
import type { Focus, Host, Settings } from "./host";

export interface PanelProps {
  board: Board;
  host: Host;
  settings: Settings;
  /** Each new object turns the panel to it. */
  focus?: Focus;
}

export function Panel({ board }: PanelProps): JSX.Element {
  return <div class="panel">{Object.keys(board).join(", ")}</div>;
}
