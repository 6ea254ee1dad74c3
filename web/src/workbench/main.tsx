// Starts the page, as a report if it carries a board, and otherwise as the live workbench.
import { render } from "preact";
import type { Board } from "../model/board";
import { reportBackend, serverBackend } from "./backend";
import { Bench } from "./bench";
import { applyTheme } from "./preferences";
import { Workbench } from "./Workbench";

const carried = document.getElementById("board")?.textContent;
const token = new URLSearchParams(location.search).get("token") ?? "";
const bench = new Bench(
  carried ? reportBackend(JSON.parse(carried) as Board) : serverBackend(token),
);

applyTheme(bench.preferences);
render(<Workbench bench={bench} />, document.getElementById("app") ?? document.body);
