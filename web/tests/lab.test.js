// The Lab tab. Times are imported, so that they are the same in every run; of a real sweep, only
// what does not depend on its times is checked.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual, promisify } from "node:util";
import { eventually, heddle, makeProject, openPage, scenario, serve } from "./support.js";

const MARKUP = `<img src=x> "it's"`;
const FORMULA = "=1+1";
const NO_TOOLS =
  "tools: { race: { enabled: false }, profile: { enabled: false }, memory: { enabled: false } }\n";

/** Gives what it printed, since a sweep with a wrong variant does not exit with 0. */
async function lab({ root, env }, ...words) {
  const running = promisify(execFile)(heddle, ["lab", ...words], { cwd: root, env });
  const { stdout, stderr } = await running.catch((failure) => failure);
  return stdout + stderr;
}

/** Eight runs of each row, within 0.4% of its time. */
async function importTimes(project, rows) {
  const lines = rows.flatMap(([host, workers, variant, interval, seconds, state = "ok"]) =>
    [-4, -3, -2, -1, 1, 2, 3, 4].map((step) =>
      [
        host,
        workers,
        `"${variant.replaceAll('"', '""')}"`,
        interval,
        seconds * (1 + step / 1000),
        state,
      ].join(","),
    ),
  );
  const heading = "host,workers,variant,interval,seconds,state";
  writeFileSync(join(project.root, "times.csv"), [heading, ...lines, ""].join("\n"));
  assert.match(await lab(project, "import", "times.csv"), /Imported/);
}

async function openLab(defer, project) {
  const page = await openPage(defer, (await serve(defer, project)).address);
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByRole("tab", { name: "Lab" }).click();
  return page;
}

/** Waits until the elements' texts are these, but for their spaces. */
async function shows(locator, wanted) {
  let texts;
  const isSo = async () => {
    texts = (await locator.allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
    return isDeepStrictEqual(texts, wanted);
  };
  await eventually(isSo).catch(() => assert.deepEqual(texts, wanted));
}

const view = (page, name) =>
  page.getByRole("group", { name: "View" }).getByRole("button", { name }).click();
const choose = (page, name, value) => page.getByRole("combobox", { name }).selectOption(value);
const intervals = (page) => page.locator(".sheet > tbody > tr > th");
const cells = (page, heading) =>
  page
    .locator(`.tab-body > table > tbody > tr`)
    .filter({ has: page.getByRole("rowheader", { name: new RegExp(`^${heading}( |$)`) }) })
    .locator("> td");

const times = [1, 4].flatMap((workers) =>
  Object.entries({ total: [8, 4], setup: [1, 3], solve: [6, 0.5] }).flatMap(
    ([interval, [base, tuned]]) => [
      ["here", workers, "base", interval, base],
      ["here", workers, "tuned", interval, tuned / workers],
      ["here", workers, MARKUP, interval, base],
      ["here", workers, FORMULA, interval, 0.1, "wrong"],
    ],
  ),
);

const settings = `sources: [main.c]
${NO_TOOLS}lab:
  reports:
    default: { columns: [speedup = base / tuned] }
    gate: { threshold: 5% }
    faulty: { columns: [x = nothing / base] }
`;

scenario("timings appear as they come, in a table, bars and plots", async (defer) => {
  const project = makeProject(defer, { "main.c": "int main(void) {}\n", "heddle.yaml": settings });
  const page = await openLab(defer, project);
  await page.getByText("There are no results yet").waitFor();
  assert.ok(!existsSync(join(project.root, ".heddle/lab")));

  await importTimes(project, [...times, ["there", 2, "base", "total", 0.25]]);
  await shows(cells(page, "total"), [
    "8.00 s ±1%",
    "★ 1.00 s ±1% 8.00× faster",
    "8.00 s ±1% no clear difference",
    "100 ms ±1% wrong",
    "8.00",
  ]);
  await shows(page.locator(".sheet thead .variant"), ["base", "tuned", MARKUP, FORMULA]);
  await page.getByText(`${FORMULA} is wrong`).waitFor();

  await shows(intervals(page), ["total", "solve", "setup"]);
  await page.getByRole("button", { name: "tuned", exact: true }).click();
  await shows(intervals(page), ["total", "setup", "solve"]);
  await page.keyboard.press("Enter");
  await shows(intervals(page), ["total", "solve", "setup"]);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"])
    await page.keyboard.press(key);
  const detail = page.getByRole("region", { name: `solve in ${MARKUP}` });
  await shows(
    detail.locator(".runs tbody td:first-of-type"),
    ["5.98", "5.98", "5.99", "5.99", "6.01", "6.01", "6.02", "6.02"].map((each) => `${each} s`),
  );
  await page.keyboard.press("Escape");
  await detail.waitFor({ state: "detached" });

  await view(page, "Bars");
  const bars = page.getByRole("region", { name: "total" }).locator(".length");
  await bars.first().waitFor();
  const widths = await bars.evaluateAll((all) => all.map((bar) => parseFloat(bar.style.width)));
  assert.deepEqual(
    widths.map((width) => Math.round((80 * width) / widths[0])),
    [80, 10, 80, 1],
  );

  await view(page, "Scaling");
  await shows(cells(page, "4"), ["1.00× 6.00 s", "4.00× 125 ms", "1.00× 6.00 s"]);
  await page.getByRole("button", { name: "Over the reference" }).click();
  await shows(cells(page, "4"), ["1.00× 6.00 s", "48.0× 125 ms", "1.00× 6.00 s"]);
  assert.equal(await page.locator(".plot circle").count(), 6);

  await view(page, "History");
  await importTimes(project, [["here", 4, "tuned", "solve", 0.25]]);
  await shows(cells(page, "2"), ["–", "250 ms ±1%", "–"]);
  await shows(cells(page, "1"), ["6.00 s ±1%", "125 ms ±1%", "6.00 s ±1%"]);
  await view(page, "Table");
  await shows(page.locator(".sheet thead th:has(.variant) small"), [
    "reference, sweep 1",
    "",
    "sweep 1",
    "sweep 1",
  ]);
  assert.equal(await page.locator(".lab img").count(), 0);
});

scenario("the setting, sweep, reference and saved report can be chosen", async (defer) => {
  const project = makeProject(defer, { "main.c": "int main(void) {}\n", "heddle.yaml": settings });
  await importTimes(project, [...times, ["there", 2, "base", "total", 0.25]]);
  await importTimes(project, [["there", 2, "base", "total", 0.5]]);
  const page = await openLab(defer, project);
  await choose(page, "Workers", "1");
  await shows(cells(page, "setup").nth(1), ["3.00 s ±1% 3.00× slower"]);
  await choose(page, "Reference", "tuned");
  await shows(cells(page, "setup").first(), ["1.00 s ±1% 3.00× faster"]);

  await choose(page, "Report", "faulty");
  await page.getByRole("heading", { name: /nothing/ }).waitFor();
  await choose(page, "Report", "gate");
  await page.getByText(/^\s*Regression: /).waitFor();

  await choose(page, "Host", "there");
  await shows(cells(page, "total"), ["500 ms ±1%"]);
  await choose(page, "Sweep", "1");
  await shows(cells(page, "total"), ["250 ms ±1%"]);
});

const scale = (statement) => `void scale(float *restrict to, const float *restrict from) {
    for (int i = 0; i < 4096; i++)
        ${statement};
}
`;

const program = {
  "main.c": `#include <stdio.h>
void scale(float *restrict to, const float *restrict from);
static float to[4096], from[4096] = {3};
int main(void) {
    scale(to, from);
    printf("%g\\n", to[0]);
}
`,
  "scale.c": scale("to[i] = from[i] * 2"),
  "tuned.c": scale("to[i] = from[i] + from[i] /* <b> */"),
  "cheat.c": scale("to[i] = from[i] + 1"),
  "broken.c": scale("to[i] = undeclared"),
  "heddle.yaml": `sources: [main.c, scale.c]
${NO_TOOLS}lab:
  variants:
    base: { cflags: -O1 }
    tuned: { cflags: -O3, replace: [tuned.c] }
    cheat: { cflags: -O1, replace: [cheat.c] }
    broken: { cflags: -O1, replace: [broken.c] }
`,
};

scenario("a sweep shows its faults, and each variant's source with its remarks", async (defer) => {
  const project = makeProject(defer, program);
  assert.match(await lab(project, "run", "--runs=2", "--workers=1"), /cheat is wrong/);
  writeFileSync(join(project.root, "tuned.c"), `// Moved.\n\n${program["tuned.c"]}`);
  const page = await openLab(defer, project);
  await page.getByText("cheat is wrong").waitFor();
  await page.getByText("broken failed: it did not build").click();
  await page.locator(".notices pre", { hasText: "undeclared" }).waitFor();
  await shows(cells(page, "total").nth(2).locator(".judgement, .best"), ["wrong"]);

  await cells(page, "scale/loop1").nth(1).getByRole("button").click();
  const detail = page.getByRole("region", { name: "scale/loop1 in tuned" });
  await detail.locator(".setup", { hasText: "-O3" }).waitFor();
  assert.equal(await detail.locator(".runs tbody tr").count(), 2);
  await detail.getByRole("button", { name: "Compare the sources" }).click();

  await shows(page.locator(".sources .place"), ["scale.c:2", "tuned.c:2", "cheat.c:2"]);
  const tuned = page.getByRole("region", { name: "tuned", exact: true });
  await shows(tuned.locator(".changed code"), ["to[i] = from[i] + from[i] /* <b> */;"]);
  await shows(tuned.locator(".listing > :has(.remark.good) .number"), ["2"]);
  await page.getByRole("button", { name: "cheat", exact: true }).click();
  await shows(page.locator(".sources .place"), ["scale.c:2", "tuned.c:2"]);

  await tuned.getByRole("button", { name: "tuned.c:2" }).click();
  await shows(page.locator(".files [aria-selected='true']"), ["tuned.c"]);
  await shows(page.locator(".cm-activeLine"), ["for (int i = 0; i < 4096; i++)"]);
});
