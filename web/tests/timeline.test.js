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
    "main.c": program("waits.c"),
    "locked.c": example("lock/locked.c"),
    "check.h": example("lock/check.h"),
  };
  const project = makeProject(defer, files);
  for (const name of ["main", "locked"])
    spawnSync(heddle, ["trace", `${name}.c`, "-o", `${name}.htrace`], { cwd: project.root });
  const { address } = await serve(defer, project, ["--no-browser", "main.htrace"]);
  const page = await openPage(defer, address);
  await page.getByRole("button", { name: "Close" }).click();
  const canvas = page.locator("canvas").first();
  await canvas.waitFor();
  const onLock = { position: { x: 430, y: 87 } };
  await canvas.hover(onLock);
  assert.match(await page.getByRole("tooltip").innerText(), /lock in main, for slow 1/);
  await canvas.click(onLock);
  await page.locator(".cm-activeLine", { hasText: "trace: mutex" }).waitFor();
  await page.locator("canvas[data-lit=true]").waitFor();
  await select(page, "sem_init");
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
  await page.getByRole("button", { name: "Show all" }).click();

  await page.getByRole("button", { name: "Replay" }).click();
  await page.locator(".cm-line.lit", { hasText: "trace: mutex" }).waitFor();
  await page.getByRole("button", { name: "Stop" }).click();

  await page.getByLabel("Trace", { exact: true }).selectOption("locked.htrace");
  await side(page).getByText("Lock convoy").waitFor();
  await page.getByLabel("Compare with").selectOption("main.htrace");
  await page.locator("canvas").nth(1).waitFor();
  await page.getByRole("button", { name: "compensated" }).click();
  await page.getByRole("button", { name: "processors" }).click();
  const answer = await page.request.get(
    address.replace("/?", "/api/trace/view?name=locked.htrace&width=800&lanes=9&"),
  );
  assert.ok((await answer.body()).length < 200000);
  assert.equal(
    (await page.request.get(address.replace("/?", "/api/trace?name=../x.htrace&"))).status(),
    404,
  );
});

scenario("a trace grows while it runs, and a click picks a sensor", async (defer) => {
  const settings = "sources: [main.c]\nargs: 1000 0\ntools:\n  trace: { args: 1000000000 10000 }\n";
  const { page, root } = await openWorkbench(defer, {
    "main.c": program("ticks.c"),
    "heddle.yaml": `${settings}timeout: 3\n`,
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
  await page.getByRole("button", { name: "Replay" }).waitFor();

  writeFileSync(join(root, "heddle.yaml"), "sources: [main.c]\nargs: 77 0\n");
  const { stdout } = spawnSync(heddle, ["trace", "--json"], { cwd: root });
  assert.deepEqual(
    JSON.parse(stdout).sensors.map(({ name, count }) => [name, count]),
    [["tick", 77]],
  );
});
