// A user trusts a racy project, follows its marker to the panel, and fixes the code in the editor.
// Then a loop nest is dragged there.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Hands, exampleText, handle } from "../../web/tests/hands.js";
import { eventually, makeProject, withCleanUp } from "../../web/tests/support.js";
import {
  gutterOf,
  lineWith,
  openCode,
  openFile,
  panelOf,
  runCommand,
  statusItem,
} from "./support.mjs";

const source = `#include <cilk/cilk.h>
#include <stdio.h>
static long total;
static long weigh(long seed) {
    for (int i = 0; i < 50000; i++)
        seed = seed * 31 % 1000003;
    return seed;
}
static void first(void) {
    total = weigh(1);
}
__attribute__((noinline)) static void both(void) {
    cilk_spawn first();

    long more = weigh(2);
    total += more;
    cilk_sync;
}
int main(void) {
    both();
    printf("<b>%ld</b>\\n", total);
}
`;

function lineOf(text) {
  return source.split("\n").findIndex((line) => line.includes(text)) + 1;
}

/** How far the curve of the whole program falls, in pixels. It is NaN while there is no fresh one. */
async function fallOfCurve(page) {
  const svg = (await gutterOf(page)).curves.get(lineOf("both();")) ?? "";
  const [, points] = /^<svg xmlns.*<polyline points="([^"]+)"/.exec(svg) ?? [];
  const heights = points?.split(" ").map((point) => Number(point.split(",")[1])) ?? [];
  return heights.at(-1) - heights[0];
}

async function seeRace(page) {
  await page.getByRole("button", { name: "Trust and Run" }).click();
  await openFile(page, "sum.c");
  await statusItem(page, "1 race").waitFor();
  await eventually(async () => (await fallOfCurve(page)) > 4);
  assert.deepEqual((await gutterOf(page)).markers, [lineOf("total ="), lineOf("total +=")]);
}

async function followRace(page, panel) {
  await page.getByText("Show the race on 'total'").first().click();
  const card = panel.locator(".card.open");
  assert.match(await card.innerText(), /total = weigh\(1\)[^]*total \+= more[^]*Fix/);
  const line = lineOf("total +=");
  await card
    .getByRole("button", { name: `sum.c:${line}` })
    .first()
    .click();
  await page.locator(".active-line-number", { hasText: String(line) }).waitFor();
}

async function fixRace(page, panel) {
  await lineWith(page, "cilk_spawn").getByText("cilk_spawn").click();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("cilk_sync;");
  await page.keyboard.press("Control+s");
  await statusItem(page, /no race/i).waitFor();
  await eventually(async () => (await fallOfCurve(page)) < 1);
  assert.deepEqual((await gutterOf(page)).markers, []);
  await panel.locator(".card").waitFor({ state: "detached" });
}

async function followCurve(page, panel) {
  await lineWith(page, "both();").getByText("both").hover();
  await page.locator(".monaco-hover img[src^='data:image/svg']").waitFor();
  await page.getByText("Show in the profile").click();
  await panel.getByRole("button", { name: "call both", expanded: true }).waitFor();
}

async function readOutput(panel) {
  await panel.getByRole("tab", { name: "Console" }).press("Enter");
  await panel.locator(".console", { hasText: /<b>\d+<\/b>/ }).waitFor();
}

async function suppressRace(page, panel, file) {
  await lineWith(page, "cilk_spawn").getByText("cilk_spawn").click();
  for (const key of ["ArrowDown", "Control+Shift+K", "Control+s"]) await page.keyboard.press(key);
  await page.getByText("Show the race on 'total'").first().click();
  await panel.getByRole("button", { name: "Suppress" }).first().click();
  await statusItem(page, /no race/i).waitFor();
  assert.match(readFileSync(file, "utf8"), /heddle: ignore race/);
}

async function pauseAndResume(page, panel) {
  await runCommand(page, "Heddle: Pause the Tools");
  await statusItem(page, /paused/).waitFor();
  await panel.getByRole("button", { name: "Resume" }).press("Enter");
  await statusItem(page, /paused/).waitFor({ state: "detached" });
}

async function dragLoop(page, panel, root) {
  const hands = new Hands(page, panel);
  await page.locator(".editor-instance .view-line").first().click();
  await openFile(page, "seidel.c");
  await panel.getByRole("tab", { name: "Loops" }).press("Enter");
  await hands.verdict("no loop is parallel");
  assert.equal(await hands.drag(handle("corner 4,4"), 4, 0), "skew([0], 1, 2, -1);");
  await hands.applyAndCompare(root, "seidel.c");
}

await withCleanUp(async (defer) => {
  const project = makeProject(defer, {
    "sum.c": source,
    "seidel.c": exampleText("seidel").replace("2000", "90"),
    "heddle.yaml": "sources: sum.c\n",
  });
  const page = await openCode(defer, project);
  const panel = panelOf(page);
  await seeRace(page);
  await followRace(page, panel);
  await fixRace(page, panel);
  await followCurve(page, panel);
  await readOutput(panel);
  await suppressRace(page, panel, join(project.root, "sum.c"));
  await pauseAndResume(page, panel);
  await dragLoop(page, panel, project.root);
});
