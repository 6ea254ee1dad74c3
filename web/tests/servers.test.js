// The workbench on a shared server: long runs, pauses, an idle engine, and a real ssh tunnel.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { createServer } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { eventually, heddle, makeProject, openPage, openWorkbench, scenario } from "./support.js";

const program = (between, last = "") => `#include <cilk/cilk.h>
#include <unistd.h>
int total;
void add(void) { total++; }
int main(void) {
    cilk_spawn add();
    ${between}
    add();
    cilk_sync;
    ${last}
}
`;
const forever = "for (;;) usleep(10000);";
const settings = (race) =>
  `sources: main.c\nidle: 0.2\ntools: { race: { ${race} }, memory: false, profile: false }\n`;
const tile = (page, tone, words) => page.locator(`.tile.${tone}`, { hasText: words }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

scenario("a run by hand shows its race so far, and a part of a run is not green", async (defer) => {
  const { page, root } = await openWorkbench(defer, {
    "main.c": program("", forever),
    "heddle.yaml": settings("when: manual"),
  });
  await tile(page, "idle", "not run");
  await press(page, "Run now");
  await tile(page, "bad", /1 race so far.*running/);
  await page.locator(".fault-gutter .fault").first().waitFor();

  await press(page, "Pause");
  await tile(page, "bad", "Paused");
  writeFileSync(join(root, "main.c"), program("cilk_sync;", forever));
  writeFileSync(join(root, "heddle.local.yaml"), "tools: { race: { when: save, window: 0.3 } }");
  await tile(page, "bad", "stale");
  await press(page, "Resume");
  await tile(page, "doubtful", "(partial)");
  assert.match(await page.locator(".notice.doubtful").innerText(), /only for the first 0.3 s/);
});

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Gives a function for all that the process has printed. */
function start(defer, command, words) {
  const child = spawn(command, words, { stdio: ["ignore", "pipe", "pipe"] });
  const ended = once(child, "exit");
  let said = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (said += text));
  defer(() => child.kill() && ended);
  return () => said;
}

/** A real sshd on loopback. Gives its port, and the options that let ssh in. */
async function startSshd(defer, folder) {
  const port = await freePort();
  const [host, user, known] = ["host", "user", "known"].map((name) => join(folder, name));
  for (const key of [host, user]) execFileSync("ssh-keygen", ["-qted25519", "-N", "", "-f", key]);
  writeFileSync(known, `[127.0.0.1]:${port} ${readFileSync(`${host}.pub`)}`);
  if (userInfo().uid === 0) mkdirSync("/run/sshd", { recursive: true });
  const options = [
    `ListenAddress=127.0.0.1:${port}`,
    `AuthorizedKeysFile=${user}.pub`,
    `SetEnv=HOME=${folder}`,
    "StrictModes=no",
    "UsePAM=no",
    "PidFile=none",
  ].map((option) => `-o${option}`);
  const log = start(defer, "/usr/sbin/sshd", ["-De", "-f/dev/null", "-h", host, ...options]);
  await eventually(() => log().includes("listening on"));
  const login = ["-Fnone", "-i", user, "-oIdentityAgent=none", `-oUserKnownHostsFile=${known}`];
  return { port, login };
}

function statusOf(address, headers) {
  return new Promise((resolve) =>
    get(address, { headers }, (response) => resolve(response.resume().statusCode)).on("error", () =>
      resolve(0),
    ),
  );
}

scenario("the workbench works through ssh -L, on another local port", async (defer) => {
  const { root } = makeProject(defer, { "main.c": program(""), "heddle.yaml": settings("") });
  const { port, login } = await startSshd(defer, join(root, ".."));
  const there = ["-tt", `-p${port}`, "127.0.0.1", `cd ${root} && exec ${heddle} open`];
  const said = start(defer, "ssh", [...login, ...there]);
  await eventually(() => said().includes("Ctrl-C"));

  const address = new URL(said().match(/^http:\S+/m)[0]);
  const served = address.port;
  address.port = await freePort();
  const advised = said().match(/^ +ssh (.*?)\r?$/m)[1];
  start(defer, "ssh", [
    ...login,
    ...advised.replace(`-L ${served}`, `-L ${address.port}`).split(" "),
  ]);
  await eventually(async () => (await statusOf(address)) === 200);

  assert.equal(await statusOf(address.origin), 403);
  assert.equal(await statusOf(address, { Host: `other.test:${address.port}` }), 403);
  assert.equal(await statusOf(address, { Origin: `http://127.0.0.1:${served}` }), 403);

  const page = await openPage(defer, address.href);
  await tile(page, "bad", "1 race");
  await page.locator(".cm-line", { hasText: "cilk_spawn" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type(" cilk_sync;");
  await page.keyboard.press("Control+s");
  await tile(page, "good", /no races/i);
  assert.match(readFileSync(join(root, "main.c"), "utf8"), /add\(\); cilk_sync;/);
});
