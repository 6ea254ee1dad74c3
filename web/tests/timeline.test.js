// Recording and reading a trace, in a real browser.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  checkout,
  eventually,
  example,
  heddle,
  makeProject,
  openPage,
  openWorkbench,
  scenario,
  select,
  serve,
} from "./support.js";

const program = (name) => ({ copyOf: join(checkout, "tests/trace/programs", name) });
const side = (page) => page.locator(".stage aside");

scenario("a lock is found, followed to its line, measured and compared", async (defer) => {
  const files = {
    "waits.c": program("waits.c"),
    // A stored run of it, so that each bar is where the pointer goes, however busy the machine.
    "main.htrace": { copyOf: join(checkout, "tests/trace/version-1.htrace") },
    "locked.c": example("lock/locked.c"),
    "check.h": example("lock/check.h"),
  };
  const project = makeProject(defer, files);
  spawnSync(heddle, ["trace", "locked.c", "-o", "locked.htrace"], { cwd: project.root });
  const { address } = await serve(defer, project, ["--no-browser", "main.htrace"]);
  const page = await openPage(defer, address);
  await page.getByRole("button", { name: "Close" }).click();
  const canvas = page.locator("canvas").first();
  await side(page).getByText("Long hold").first().waitFor();
  const onLock = { position: { x: 430, y: 87 } };
  const tip = page.getByRole("tooltip").getByText("lock in main, for slow 1");
  await eventually(async () => {
    await canvas.hover(onLock);
    return tip.isVisible();
  });
  await canvas.click(onLock);
  await page.locator(".cm-activeLine", { hasText: "trace: mutex" }).waitFor();
  await page.locator("canvas[data-lit=true]").waitFor();
  // The editor draws only lines near those in view, and Replay is to light one above this.
  await select(page, "while (!is_done)");
  await page.locator("canvas[data-lit=false]").waitFor();

  await canvas.hover({ position: { x: 300, y: 10 } });
  await page.mouse.down();
  await canvas.hover({ position: { x: 600, y: 10 } });
  await page.mouse.up();
  assert.match(await page.locator(".caption output").innerText(), /1 to 2: [23]\d\d ms/);
  await side(page).getByText("between the lines").waitFor();
  await canvas.press("f");
  await canvas.press("Escape");
  await side(page).getByText("in view").waitFor();

  // The wait fills the view, and so its line is lit for as long as that plays.
  await page.getByRole("button", { name: "Replay" }).click();
  await page.locator(".cm-line.lit", { hasText: "trace: mutex" }).waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByRole("button", { name: "Show all" }).click();

  await page.getByLabel("Trace", { exact: true }).selectOption("locked.htrace");
  await side(page).getByText("locked.c:").first().waitFor();
  await page.getByLabel("Compare with").selectOption("main.htrace");
  await page.locator("canvas").nth(1).waitFor();
  await page.getByRole("button", { name: "compensated" }).click();
  await page.getByRole("button", { name: "processors" }).click();
  await page.getByText("A colour is a thread").waitFor();
  const answer = await page.request.get(
    address.replace("/?", "/api/trace/view?name=locked.htrace&width=800&lanes=9&"),
  );
  assert.ok((await answer.body()).length < 200000);
  assert.equal(
    (await page.request.get(address.replace("/?", "/api/trace?name=../x.htrace&"))).status(),
    404,
  );
});

scenario("a deep recursion leaves room for other threads", async (defer) => {
  const project = makeProject(defer, {
    "main.c": "int down(int n) { return n ? down(n - 1) : 0; }\nint main() { return down(40); }\n",
  });
  spawnSync(heddle, ["trace", "main.c", "--sensor", "*", "-o", "a.htrace"], { cwd: project.root });
  const { address } = await serve(defer, project, ["--no-browser", "a.htrace"]);
  const page = await openPage(defer, address);
  const height = async () => (await page.locator("canvas").boundingBox()).height;
  await eventually(async () => (await height()) > 200);
  assert.ok((await height()) < 300);

  // This is no project, so only its sources are served.
  writeFileSync(join(project.root, ".profile"), "");
  const fetchFile = (path) => page.request.get(address.replace("/?", `/api/file?path=${path}&`));
  assert.equal((await fetchFile("main.c")).status(), 200);
  assert.equal((await fetchFile(".profile")).status(), 403);
});

scenario("a trace grows while it runs, and a click picks a sensor", async (defer) => {
  const settings = "sources: [main.c]\nargs: 1000 0\ntools:\n  trace: { args: 1000000000 10000 }\n";
  const { page, root } = await openWorkbench(defer, {
    "main.c": program("ticks.c"),
    "heddle.yaml": settings,
  });
  await page.getByRole("tab", { name: "Timeline" }).click();
  await page.getByText("No trace yet").waitFor();
  await page.getByRole("button", { name: "Record" }).click();
  await page.locator(".caption", { hasText: /running.*parallelism/ }).waitFor();
  const caption = () => page.locator(".caption .faint").innerText();
  const early = await caption();
  await eventually(async () => (await caption()) !== early);
  await page.getByRole("button", { name: "sensors" }).click();
  await page.getByLabel("tick", { exact: true }).check();
  writeFileSync(join(root, "stop"), "");
  await page.getByRole("button", { name: "Replay" }).waitFor();

  writeFileSync(join(root, "heddle.yaml"), "sources: [main.c]\nargs: 77 0\n");
  const { stdout } = spawnSync(heddle, ["trace", "--json"], { cwd: root });
  assert.deepEqual(
    JSON.parse(stdout).sensors.map(({ name, count }) => [name, count]),
    [["tick", 77]],
  );
});
