// A project in a temporary folder, `heddle open` on it, and the system's Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
export const heddle = process.env.HEDDLE ?? join(checkout, "build/bin/heddle");

/** Gives `work` a `defer`, whose steps are all run afterwards, last first. */
export async function withCleanUp(work) {
  const steps = [];
  const faults = [];
  await (async () => work((step) => steps.push(step)))().catch((fault) => faults.push(fault));
  for (const step of steps.reverse())
    await (async () => step())().catch((fault) => faults.push(fault));
  if (faults.length) throw faults[0];
}

export function scenario(name, work) {
  test(name, () => withCleanUp(work));
}

/** The engine outlives its last client by a moment, and may still be writing. */
function isRemoved(folder) {
  try {
    rmSync(folder, { recursive: true, force: true });
    return true;
  } catch (error) {
    if (error.code !== "ENOTEMPTY") throw error;
    return false;
  }
}

/** `files` maps a path to its contents, or to `example("bfs/racy.c")`. */
export function makeProject(defer, files, name = "project") {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "heddle-web-")));
  defer(() => eventually(() => isRemoved(top)));
  const root = join(top, name);
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (contents.copyOf) cpSync(contents.copyOf, join(root, path));
    else writeFileSync(join(root, path), contents);
  }
  return {
    root,
    env: {
      ...process.env,
      XDG_CACHE_HOME: join(top, "cache"),
      XDG_CONFIG_HOME: join(top, "settings"),
    },
  };
}

export function example(path) {
  return { copyOf: join(checkout, "examples", path) };
}

export async function serve(defer, { root, env }, options = ["--no-browser"]) {
  const server = spawn(heddle, ["open", ...options], {
    cwd: root,
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let errors = "";
  server.stderr.on("data", (text) => (errors += text));
  const ended = once(server, "close");
  const stop = async () => {
    server.kill();
    const [status] = await ended;
    if (status !== 0) throw new Error(`heddle open ended with ${status}: ${errors}`);
  };
  defer(stop);
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  return { address, stop };
}

export async function openPage(defer, address, options = {}) {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) =>
      ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
    )
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("there is no chromium in PATH");
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => /Content Security/.test(message.text()) && faults.push(message.text()),
  );
  page.setDefaultTimeout(90000);
  defer(async () => {
    await browser.close();
    if (faults.length) throw new Error(`the page failed: ${faults.join("; ")}`);
  });
  await page.goto(address);
  return page;
}

/** The workbench of a new project, with its guide closed. */
export async function openWorkbench(defer, files, options) {
  const project = makeProject(defer, files);
  const server = await serve(defer, project);
  const page = await openPage(defer, server.address, options);
  await page.getByRole("button", { name: "Close" }).click();
  return { page, server, root: project.root };
}

/** Selects the first `text` in the editor, with its own search. */
export async function select(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("Control+f");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

export async function eventually(condition) {
  for (const deadline = Date.now() + 60000; !(await condition());) {
    if (Date.now() > deadline) throw new Error(`never so: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
