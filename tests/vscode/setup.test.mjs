// A folder with no heddle.yaml is set up from the panel, and a place there opens beside it.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { example, makeProject, withCleanUp } from "../../web/tests/support.js";
import { lineWith, openCode, panelOf, runCommand, statusItem } from "./support.mjs";

await withCleanUp(async (defer) => {
  const project = makeProject(defer, { "queens.c": example("nqueens/racy.c") });
  const page = await openCode(defer, project);
  const panel = panelOf(page);
  await page.getByRole("treeitem", { name: "queens.c" }).waitFor();
  await runCommand(page, "Heddle: Show Panel");
  await panel.getByRole("button", { name: "Set Up This Project" }).click();
  await statusItem(page, "1 race").waitFor();
  assert.ok(existsSync(join(project.root, "heddle.yaml")));

  await panel.locator(".card-head .place").click();
  await lineWith(page, "solutions++").waitFor();
  assert.ok(await panel.locator(".card.open").isVisible(), "the file covers the panel");
});
