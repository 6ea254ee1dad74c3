// The panel as a VS Code webview. The extension sends it the board, and acts for it in the editor.
import { type JSX, render } from "preact";
import { type Board, withChanges } from "../model/board";
import { type Focus, type Host, type Settings, usualSettings } from "../panel/host";
import { Panel } from "../panel/Panel";
import { loopsHost } from "./loops";
import type { LoopsNews, Notice, Request, Update } from "./messages";
import { followTheme } from "./theme";
import "../styles/panel.css";
import "./webview.css";

declare function acquireVsCodeApi(): { postMessage(request: Request): void };

interface State {
  root: string | null;
  board: Board;
  notice: Notice | null;
  settings: Settings;
  focus?: Focus;
}

const editor = acquireVsCodeApi();
let state: State = { root: null, board: {}, notice: null, settings: usualSettings };

function send(request: Request): void {
  editor.postMessage(request);
}

const loops = loopsHost((request) => send({ kind: "loops", request }));
const host: Host = {
  loops,
  jump: (tool, place) => send({ kind: "jump", tool, place }),
  light: (tool, places, label) => send({ kind: "light", tool, places, label }),
  apply: (tool, edit) => send({ kind: "apply", tool, edit }),
  runAgain: () => send({ kind: "runAgain" }),
  runOnce: (tool) => send({ kind: "runOnce", tool }),
  pause: (isPaused) => send({ kind: "pause", isPaused }),
  changeSettings(settings) {
    show({ ...state, settings });
    send({ kind: "settings", settings });
  },
};

function NoticeView({ notice }: { notice: Notice }): JSX.Element {
  return (
    <main class="editor-notice">
      <h1>{notice.title}</h1>
      <p>{notice.advice}</p>
      {notice.actions.map(({ title, command }) => (
        <button key={command} onClick={() => send({ kind: "act", command })}>
          {title}
        </button>
      ))}
    </main>
  );
}

function show(next: State): void {
  state = next;
  const { root, board, notice, settings, focus } = state;
  render(
    notice ? (
      <NoticeView notice={notice} />
    ) : (
      <Panel key={root} board={board} host={host} settings={settings} focus={focus} />
    ),
    document.body,
  );
}

function take({ changes, ...news }: Update): void {
  const kept = news.root === state.root ? state : { board: {}, settings: state.settings };
  show({ ...kept, ...news, board: withChanges(kept.board, changes) });
}

followTheme();
addEventListener("message", ({ data }: MessageEvent<Update | LoopsNews>) =>
  "loops" in data ? loops.take(data) : take(data),
);
send({ kind: "ready" });
