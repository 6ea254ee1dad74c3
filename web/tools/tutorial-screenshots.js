// Follows the tutorial as its test does, and takes its pictures of the project that this leaves.
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import {
  checkout,
  example,
  heddle,
  makeProject,
  openPage,
  serve,
  withCleanUp,
} from "../tests/support.js";

const follow = `source "$0/tests/support/assert.sh"; source "$0/tests/tutorial/page.bash"
  follow_page "$0/docs/tutorial.md"`;

await withCleanUp(async (defer) => {
  const { root: top, env } = makeProject(defer, { "examples/rain/rain.c": example("rain/rain.c") });
  env.PATH = dirname(heddle) + delimiter + env.PATH;
  execFileSync("bash", ["-ec", follow, checkout], { cwd: top, env, stdio: "inherit" });
  const root = join(top, "my-rain");
  // The trace is of that version.
  copyFileSync(join(root, "locked.c"), join(root, "rain.c"));

  const { address } = await serve(defer, { root, env });
  const page = await openPage(defer, address, { viewport: { width: 1300, height: 760 } });
  const shoot = (name) =>
    page.screenshot({ path: join(checkout, "docs/images", `tutorial-${name}.png`) });
  await page.getByRole("button", { name: "Close" }).click();
  await page.locator("[role=tab] .sign.good").nth(2).waitFor();
  await page.getByRole("tab", { name: "Timeline" }).click();
  await page.locator(".stage aside .notice .place").first().click();
  await page.waitForTimeout(500);
  await shoot("timeline");
});
