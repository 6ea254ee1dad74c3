// Takes the manual's screenshots again, from the examples.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { exampleText, handle, openLoops } from "../tests/hands.js";
import {
  checkout,
  example,
  heddle,
  makeProject,
  openPage,
  serve,
  withCleanUp,
} from "../tests/support.js";

await import("./tutorial-screenshots.js");

const viewport = { width: 1440, height: 800 };

function shoot(picture, [name, version], colorScheme, pose) {
  return withCleanUp(async (defer) => {
    const files = {
      [`${name}.c`]: example(`${name}/${version}.c`),
      "check.h": example(`${name}/check.h`),
      "heddle.yaml": `sources: [${name}.c]\ncores: 16\n`,
    };
    const { address } = await serve(defer, makeProject(defer, files, name));
    const page = await openPage(defer, address, { viewport, colorScheme });
    await page.getByRole("button", { name: "Close" }).click();
    await page.locator("[role=tab] .sign.good").nth(1).waitFor();
    await page.locator(".sign.busy").first().waitFor({ state: "detached" });
    await pose(page);
    await page.screenshot({ path: join(checkout, "docs/images", `${picture}.png`) });
  });
}

await shoot("races", ["bfs", "racy"], "light", (page) => page.locator(".card.open").waitFor());
await shoot("profile", ["mergesort", "slow"], "dark", async (page) => {
  await page.getByRole("tab", { name: "Profile" }).click();
  await page.locator(".site-gutter .site").nth(1).hover();
});
await withCleanUp(async (defer) => {
  const files = ["locked.c", "fixed.c", "check.h"].map((name) => [name, example(`lock/${name}`)]);
  const project = makeProject(
    defer,
    {
      ...Object.fromEntries(files),
      "heddle.yaml": "sources: [fixed.c]\ntools: { profile: off, memory: off }\n",
    },
    "lock",
  );
  for (const [source, name] of [
    ["locked.c", "before"],
    ["fixed.c", "after"],
  ])
    spawnSync(heddle, ["trace", source, "-o", `${name}.htrace`], { cwd: project.root });
  const { address } = await serve(defer, project, ["--no-browser", "before.htrace"]);
  const page = await openPage(defer, address, { viewport: { width: 1440, height: 940 } });
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByLabel("Compare with").selectOption("after.htrace");
  await page.locator("canvas").nth(1).waitFor();
  await page.locator(".stage aside .notice .place").click();
  await page.locator(".tile.good").waitFor();
  await page.screenshot({ path: join(checkout, "docs/images/timeline.png") });
});
await withCleanUp(async (defer) => {
  const files = {
    "polynomial.c": exampleText("polynomial").replace("20000", "2000"),
    "matmul.c": exampleText("matmul"),
    "heddle.yaml": "sources: [polynomial.c]\ntools: { profile: off, memory: off }\n",
  };
  const { page, hands } = await openLoops(defer, files, { viewport: { width: 1440, height: 900 } });
  const shootPanel = (name) =>
    page.locator(".loops").screenshot({ path: join(checkout, "docs/images", `${name}.png`) });
  await hands.open("polynomial.c");
  await page.locator(".tile.good").waitFor();
  await hands.verdict("An inner loop");
  await hands.pull(handle("corner 5,5"), 5, 0);
  await hands.find(".mark.illegal.current").waitFor();
  await page.waitForTimeout(300);
  await shootPanel("loops-drag");
  await hands.drop();
  await hands.drag(handle("top side"), 0, -6);
  await page.screenshot({ path: join(checkout, "docs/images/loops.png") });
  await page.getByRole("button", { name: "Dark" }).click();
  await hands.open("matmul.c");
  await hands.find('[data-projection="2"]').waitFor();
  await hands.enclose("S1 at i = 0, j = 0", 2, 2);
  await hands.press("t");
  await shootPanel("loops-tiles");
});
