// In Restricted Mode the extension highlights Cilk and starts nothing, until the folder is trusted.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, example, heddle, makeProject, withCleanUp } from "../../web/tests/support.js";
import { lineWith, openCode, openFile, panelOf, statusItem } from "./support.mjs";

const files = {
  "heddle.yaml": "sources: queens.c\nargs: 6\n",
  "queens.c": example("nqueens/racy.c"),
  "old.cilk": "cilk int f(int n) {\n    n = spawn f(n);\n    sync;\n    return n;\n}\n",
};

/** A heddle that leaves a file behind when it is started. */
function watchedHeddle(project) {
  const command = join(project.root, "../heddle");
  writeFileSync(command, `#!/bin/sh\ntouch "$0.ran"\nexec "${heddle}" "$@"\n`, { mode: 0o755 });
  return { command, hasRun: () => existsSync(`${command}.ran`) };
}

/** VS Code gives the words of each colour one class. Before it has read the file, all share one. */
function colourOf(page, word) {
  const line = lineWith(page, word).first();
  return line.locator("span > span", { hasText: word }).first().getAttribute("class");
}

async function seeKeywords(page, name, plain, keywords) {
  await openFile(page, name);
  await eventually(async () => (await colourOf(page, "return")) !== (await colourOf(page, plain)));
  for (const keyword of keywords)
    await eventually(
      async () => (await colourOf(page, keyword)) === (await colourOf(page, "return")),
    );
}

await withCleanUp(async (defer) => {
  const project = makeProject(defer, files);
  const { command, hasRun } = watchedHeddle(project);
  execFileSync(heddle, ["trust", project.root], { env: project.env });
  const page = await openCode(defer, project, { trusted: false, command });
  await seeKeywords(page, "old.cilk", ";", ["spawn", "sync"]);
  await seeKeywords(page, "queens.c", ";", ["cilk_spawn", "cilk_sync"]);

  await statusItem(page, "Restricted Mode").click();
  await panelOf(page).getByRole("button", { name: "Manage Workspace Trust" }).click();
  const trust = page.getByRole("button", { name: /^Trust\b/ }).first();
  await trust.waitFor();
  assert.ok(!hasRun(), "heddle was started in Restricted Mode");

  await trust.click();
  await statusItem(page, "1 race").waitFor();
  assert.ok(hasRun());
});
