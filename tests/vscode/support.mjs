// Real VS Code with the packed extension, as code-server in Chromium, and what a user does there.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { checkout, eventually, heddle, openPage } from "../../web/tests/support.js";

const SKIPPED = 77;
const vsix = process.env.HEDDLE_VSIX ?? join(checkout, "build/heddle.vsix");

const usualSettings = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
};

function findCodeServer() {
  const { status, stdout } = spawnSync(join(checkout, "scripts/code-server"), {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return status === 0 ? stdout.trim() : process.exit(SKIPPED);
}

const codeServer = findCodeServer();

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const [, address] = /listening on (http:\S+)/.exec(line) ?? [];
    if (address) return address;
  }
  throw new Error("code-server ended before it listened");
}

async function startServer(defer, options, env) {
  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  const words = [...options, ...quiet, "--bind-addr", "127.0.0.1:0", "--auth", "none"];
  const server = spawn(codeServer, words, {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  // Its group holds the extension host, which would wait hours for the page to come back.
  defer(() => process.kill(-server.pid) && ended);
  const address = await addressOf(server);
  server.stdout.resume();
  return address;
}

function writeSettings(folder, settings) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "settings.json"), JSON.stringify(settings));
}

/** Opens the project's folder, which starts in Restricted Mode unless `trusted`. */
export async function openCode(
  defer,
  project,
  { trusted = true, command = heddle, settings } = {},
) {
  const data = join(dirname(project.root), "code");
  // conda-forge's launcher takes `node` from PATH, and works only with the one beside it.
  const PATH = `${dirname(codeServer)}${delimiter}${project.env.PATH}`;
  const env = { ...project.env, PATH, XDG_DATA_HOME: data, EXTENSIONS_GALLERY: "{}" };
  const options = ["--user-data-dir", data, "--extensions-dir", join(data, "extensions")];
  if (trusted) options.push("--disable-workspace-trust");
  writeSettings(join(data, "User"), { ...usualSettings, ...settings });
  writeSettings(join(data, "Machine"), { "heddle.path": command });
  execFileSync(codeServer, [...options, "--install-extension", vsix], { env });
  const address = await startServer(defer, options, env);
  return openPage(defer, `${address}?folder=${encodeURIComponent(project.root)}`);
}

export async function openFile(page, name) {
  await page.getByRole("treeitem", { name, exact: false }).first().dblclick();
  await page.locator(`.monaco-editor[data-uri$="/${name}"] .view-line`).first().waitFor();
}

/** The palette lists the commands that there were when it opened, so it may need opening again. */
export async function runCommand(page, title) {
  const row = page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first();
  await eventually(async () => {
    await page.keyboard.press("Escape");
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(`>${title}`);
    return row.click({ timeout: 2000 }).then(
      () => true,
      () => false,
    );
  });
}

export function statusItem(page, words) {
  return page.locator(".statusbar-item[id$='heddle.status']", { hasText: words });
}

export function panelOf(page) {
  return page.frameLocator("iframe.webview").frameLocator("#active-frame");
}

export function lineWith(page, text) {
  return page.locator(".editor-instance .view-line", { hasText: text });
}

function readGutter() {
  const topOf = (element) => Math.round(element.getBoundingClientRect().top);
  const numbers = [...document.querySelectorAll(".editor-instance .line-numbers")];
  return [...document.querySelectorAll(".glyph-margin-widgets > *")].flatMap((icon) => {
    const [, picture] = /base64,([^"]+)/.exec(getComputedStyle(icon).backgroundImage) ?? [];
    const number = numbers.find((each) => topOf(each) === topOf(icon));
    if (!picture || !number) return [];
    return [{ line: Number(number.textContent), svg: atob(decodeURIComponent(picture)) }];
  });
}

/** The lines in view that have a fault's marker, and the pictures of the curves, by line. */
export async function gutterOf(page) {
  const icons = (await page.evaluate(readGutter)).sort((a, b) => a.line - b.line);
  const isMarker = ({ svg }) => svg.includes("evenodd");
  return {
    markers: icons.filter(isMarker).map(({ line }) => line),
    curves: new Map(icons.filter((icon) => !isMarker(icon)).map(({ line, svg }) => [line, svg])),
  };
}
