// What passes between the VS Code extension and the panel in its webview.
import type { Range, Source } from "../loops/engine";
import type { Board, Edit, Place } from "../model/board";
import type { Focus, Settings } from "../panel/host";

/** Why there is no board to show, and the commands that would help. */
export interface Notice {
  title: string;
  advice: string;
  actions: { title: string; command: string }[];
}

/** Only what has changed. A new `root` starts from an empty board. */
export interface Update {
  root: string | null;
  changes: Board;
  notice: Notice | null;
  settings?: Settings;
  focus?: Focus;
}

/** For the tab of loop nests. One with an `id` gets a reply. */
export type LoopsRequest =
  | { kind: "ask"; id: number; question: object }
  | { kind: "rewrite"; id: number; source: Source; text: string }
  | { kind: "follow"; isOn: boolean }
  | { kind: "mark"; path: string; ranges: Range[] }
  | { kind: "offer"; name: string; text: string };

export type LoopsNews =
  | { loops: "source"; source?: Source }
  | { loops: "reply"; id: number; value?: unknown; error?: string };

export type Request =
  | { kind: "loops"; request: LoopsRequest }
  | { kind: "ready" }
  | { kind: "act"; command: string }
  | { kind: "jump"; tool: string; place: Place }
  | { kind: "light"; tool: string; places: Place[]; label: string }
  | { kind: "settings"; settings: Settings }
  | { kind: "apply"; tool: string; edit: Edit }
  | { kind: "pause"; isPaused: boolean }
  | { kind: "runAgain" }
  | { kind: "runOnce"; tool: string };
