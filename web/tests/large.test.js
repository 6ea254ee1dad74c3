// The page draws what is in view, however much there is. `make bench` times it.
import assert from "node:assert/strict";
import { largeProject } from "./large.js";
import { openWorkbench, scenario } from "./support.js";

const MOST_ELEMENTS = 4000;

scenario("1,000 races and 5,000 sites make a small page", async (defer) => {
  const { page } = await openWorkbench(defer, largeProject());
  const isSmall = async () => (await page.locator("*").count()) < MOST_ELEMENTS;
  await page.getByRole("tab", { name: /Races\s*1,?000/ }).waitFor();
  assert.ok(await isSmall());
  await page.getByLabel("Filter by name").fill("shared_987");
  await page.locator(".card .place").first().click();
  assert.match(await page.locator(".cm-line.flash").innerText(), /shared_987/);

  await page.getByRole("tab", { name: "Profile" }).click();
  await page.getByRole("button", { name: /Show more \([5-9],\d+ left/ }).waitFor();
  await page.getByLabel("Threshold").fill("0");
  await page.locator(".site-gutter .site").first().waitFor();
  assert.ok(await isSmall());
});
