// Takes the manual's screenshots again, from the examples.
import { join } from "node:path";
import { checkout, example, makeProject, openPage, serve, withCleanUp } from "../tests/support.js";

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
