// `heddle report`, opened from its file with no network.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { heddle, makeProject, openPage, scenario } from "./support.js";

const markup = "</script><img src=x><!--";
const source = `#include <cilk/cilk.h>
#include <stdio.h>
int n;
int main(void) {
    cilk_for (int i = 0; i < 9000; i++) n += i % 7; // ${markup}
    puts("${markup}");
}
`;

function report({ root, env }, ...words) {
  return spawnSync(heddle, ["report", ...words], { cwd: root, env, encoding: "utf8" });
}

scenario("a report has every view, and needs nothing else", async (defer) => {
  const project = makeProject(defer, { "main.c": source });
  assert.equal(report(project, "main.c", "-o", "my report.html").status, 1);
  const file = join(project.root, "my report.html");
  assert.ok(!readFileSync(file, "utf8").includes(project.root));
  const page = await openPage(defer, pathToFileURL(file).href, { offline: true });
  await page.locator(".fault-gutter .fault").waitFor();
  await page.locator(".site-gutter .site").first().waitFor();
  const views = { Races: "n += i", Profile: "Critical path", Memory: "No memory", Console: markup };
  for (const [name, hasText] of Object.entries(views)) {
    await page.getByRole("tab", { name }).click();
    await page.getByRole("tabpanel", { name }).filter({ hasText }).waitFor();
  }
  assert.equal(await page.locator("img[src=x]").count(), 0);
  assert.equal(await page.getByRole("button", { name: /Save|Suppress|Run again/ }).count(), 0);
});

scenario("a project's report has its own tools, and a build error is reported", (defer) => {
  const yaml = `sources: [main.c]\ntools:\n  own: { command: "echo 'main.c:1:1: warning: odd'" }\n`;
  const project = makeProject(defer, {
    "main.c": source,
    "bad.c": "int x = ;",
    "heddle.yaml": yaml,
  });
  const written = () => readFileSync(join(project.root, "r.html"), "utf8");
  assert.equal(report(project, "-o", "r.html").status, 1);
  assert.match(written(), /"result\/own".*"odd"/);
  assert.equal(report(project, "bad.c", "-o", "r.html").status, 3);
  assert.match(written(), /"build-error".*expected expression/);
});

scenario("a report needs a file to write, which is not a source", (defer) => {
  const project = makeProject(defer, { "main.c": source });
  for (const words of [[], ["-o", "main.c"], ["-o", "no/folder.html"]])
    assert.equal(report(project, "main.c", ...words).status, 2, String(words));
  assert.equal(readFileSync(join(project.root, "main.c"), "utf8"), source);
});

scenario("a report opens at the tab that has the fault", async (defer) => {
  const crash = "int main(int count, char **words) { return *(volatile char *)words[count]; }\n";
  const overflow = `#include <stdlib.h>
int main(int count, char **words) {
    volatile int *block = malloc(16);
    block[count + 3] = 1;
    free((void *)block);
}
`;
  const project = makeProject(defer, { "crash.c": crash, "overflow.c": overflow });
  const address = pathToFileURL(join(project.root, "r.html")).href;
  report(project, "overflow.c", "-o", "r.html");
  const page = await openPage(defer, address);
  assert.match(await page.getByRole("tabpanel", { name: "Memory" }).innerText(), /Overflow/);

  report(project, "crash.c", "--tool", "profile", "--tool", "race", "-o", "r.html");
  await page.reload();
  assert.match(await page.getByRole("tabpanel", { name: "Profile" }).innerText(), /crashed/);
  await page.getByRole("tab", { name: "Races" }).click();
  await page.getByText("the run for profile failed").waitFor();
});

scenario("a grade's report opens at its checks", async (defer) => {
  const { root, env } = makeProject(defer, {
    "main.c": source,
    "heddle.yaml": "sources: [main.c]\n",
  });
  spawnSync(heddle, ["grade", "--config", "heddle.yaml", "-o", "r.html"], { cwd: root, env });
  const page = await openPage(defer, pathToFileURL(join(root, "r.html")).href);
  const checks = await page.getByRole("tabpanel", { name: "Grade" }).innerText();
  assert.match(checks, /Race\s+failed\s+1 race\s+Evasion\s+passed/);
});
