// The cycle of save, look and mend, in a real browser.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, example, openWorkbench, scenario, select } from "./support.js";

const racy = `#include <cilk/cilk.h>
static long total, parts[4000];

static long weigh(long i) {
    long sum = 0;
    for (long k = 0; k < 200; k++)
        sum += i * k % 7;
    return sum;
}

int main(void) {
    cilk_for (long i = 0; i < 4000; i++)
        total += weigh(i);
    return total == 1 && parts[7] == 1;
}
`;
const loose = (source) => ({ "main.c": source, "heddle.yaml": "sources: [main.c]\ncores: 8\n" });
const markers = (page) => page.locator(".fault-gutter .fault");
const curves = (page) => page.locator(".site-gutter").innerHTML();
const tile = (page, words) => page.locator(".tile", { hasText: words }).waitFor();
const tab = (page, name) => page.getByRole("tab", { name });

scenario("a race is marked, followed and mended, and the curves change", async (defer) => {
  const { page, root } = await openWorkbench(defer, loose(racy));
  await tile(page, "1 race");
  await page.locator(".site-gutter .site").first().waitFor();
  const before = await curves(page);

  await tab(page, "Console").click();
  await markers(page).click();
  const card = page.locator(".card.open");
  assert.match(await card.innerText(), /total[^]*total \+= weigh\(i\)[^]*Fix/);
  assert.match(await page.locator(".cm-line.lit").innerText(), /total \+= weigh/);
  await card.locator(".context .place").first().click();
  assert.match(await page.locator(".cm-line.flash").innerText(), /cilk_for/);

  await select(page, "cilk_for");
  await page.keyboard.type("for");
  await page.keyboard.press("Control+s");
  await markers(page).waitFor({ state: "detached" });
  await page.locator(".site-gutter .site:not(.is-stale)").first().waitFor();
  assert.notEqual(await curves(page), before);
  assert.equal(readFileSync(join(root, "main.c"), "utf8"), racy.replace("cilk_for", "for"));
  await tab(page, "Profile").click();
  assert.match(await page.locator(".totals").innerText(), /Span[^]*▲/);
});

scenario("markers follow unsaved edits, and a race can be suppressed", async (defer) => {
  const { page, root } = await openWorkbench(defer, loose(racy));
  await markers(page).waitFor();
  await select(page, "static long total");
  await page.keyboard.type("\n\nstatic long total");
  await eventually(async () => (await page.locator(".underline").innerText()) === "total");
  await page.getByRole("button", { name: "Suppress" }).click();
  await page.getByText("1 suppressed").waitFor();
  assert.equal(await markers(page).count(), 0);
  assert.match(readFileSync(join(root, "main.c"), "utf8"), /heddle.*\n\s*total \+= weigh/);
});

scenario("the profile answers a hover, a click, a sort and the slider", async (defer) => {
  const { page } = await openWorkbench(defer, {
    "main.c": example("mergesort/slow.c"),
    "check.h": example("mergesort/check.h"),
    "heddle.yaml": "sources: [main.c]\ncores: 8\n",
  });
  const site = page.locator(".site-gutter .site").first();
  await site.hover();
  assert.match(await page.getByRole("tooltip").innerText(), /ideal[^]*8 cores/);
  assert.match(await site.locator(".badge").getAttribute("title"), /^It ran [\d,]+ time/);
  await site.click();
  await page.getByText("if it were fully parallel").waitFor();
  assert.match(await page.locator(".advice").first().innerText(), /merge/);
  assert.ok((await page.locator(".path button").count()) > 0);

  await page.getByRole("button", { name: /^Own span/ }).click();
  const shares = await page.locator(".sites tbody tr td:nth-child(5)").allInnerTexts();
  const numbers = shares.map((text) => parseFloat(text) || 0);
  assert.deepEqual(
    numbers,
    [...numbers].sort((a, b) => b - a),
  );
  assert.ok(numbers[0] > 10);
  await page.getByRole("button", { name: "absolute" }).click();
  assert.match(await page.locator(".sites td.share").first().innerText(), /^[\d.]+[KMG]/);

  await page.getByRole("slider", { name: "Cores" }).press("Home");
  assert.match(await page.locator(".cores").innerText(), /1 core\s+1\.00 times/);
  await page.getByLabel("Threshold").fill("100");
  await page.locator(".footnote", { hasText: "over 100%" }).waitFor();
  assert.equal(await page.locator(".site-gutter .site").count(), 0);
  await page.getByRole("button", { name: "Measure it" }).click();
  await page.locator(".speedup circle").first().waitFor();
});

scenario("the keyboard reaches findings, files and tabs", async (defer) => {
  const { page } = await openWorkbench(defer, loose(racy));
  await tile(page, "1 race");
  await tab(page, "Races").press("ArrowRight");
  assert.equal(await tab(page, "Profile").getAttribute("aria-selected"), "true");
  await page.keyboard.press("F8");
  await page.locator(".card.open .toggle:focus").waitFor();
  await page.keyboard.press("F6");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await page.locator(".cm-content", { hasText: "sources:" }).waitFor();
});

scenario("each failure says what to do", async (defer) => {
  const { page, root, server } = await openWorkbench(defer, loose("int main(void) { return x; }"));
  await tile(page, "Build error");
  await markers(page).waitFor();
  assert.match(await page.locator(".panel").innerText(), /Mend it and save[^]*undeclared/);
  assert.equal(await tab(page, "Races").innerText(), "Races");
  assert.equal(await page.locator(".lit-note").innerText(), "Lit: error");

  writeFileSync(join(root, "heddle.yaml"), "sources: [absent.c]\n");
  await tile(page, "heddle.yaml needs mending");

  writeFileSync(join(root, "heddle.yaml"), "sorces: [main.c]\n");
  await page.locator(".panel > .notice", { hasText: "'sources'" }).locator(".place").click();
  await page.locator(".cm-content", { hasText: "sorces" }).waitFor();

  await server.stop();
  await tile(page, "No connection");
  assert.match(await page.locator(".banner.bad").innerText(), /start it again/);
});

scenario("the tile is green only for code that was saved and checked", async (defer) => {
  const source = `#include <cilk/cilk.h>
int n;
int main(int count, char **words) {
    if (count > 1)
        cilk_for (int i = 0; i < 9; i++) n++;
}
`;
  const { page } = await openWorkbench(defer, loose(source));
  await page.locator(".tile.doubtful", { hasText: "1 parallel construct never ran" }).waitFor();
  assert.equal(await page.locator(".notice.good").count(), 0);
  await select(page, "cilk_for");
  await page.keyboard.type("for");
  await page.keyboard.press("Control+s");
  await page.locator(".tile.good").waitFor();

  await page.keyboard.type(" ");
  await page.getByRole("treeitem", { name: "heddle.yaml" }).click();
  await page.locator(".tile.idle", { hasText: "main.c is not saved" }).waitFor();
});

scenario("each end of a deadlock has its own words", async (defer) => {
  const source = `#include <pthread.h>
pthread_mutex_t a = PTHREAD_MUTEX_INITIALIZER, b = PTHREAD_MUTEX_INITIALIZER;
void *other(void *nothing) {
    pthread_mutex_lock(&a);
    pthread_mutex_lock(&b);
    pthread_mutex_unlock(&b);
    pthread_mutex_unlock(&a);
    return nothing;
}
int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, other, 0);
    pthread_mutex_lock(&b);
    pthread_mutex_lock(&a);
    pthread_mutex_unlock(&a);
    pthread_mutex_unlock(&b);
    pthread_join(thread, 0);
}
`;
  const { page } = await openWorkbench(defer, loose(source));
  await markers(page).nth(1).waitFor();
  const remarks = await page.locator(".remark").allInnerTexts();
  assert.match(remarks.join("\n"), /in other for the lock 'b'.*\n.*in main for the lock 'a'/);
});

scenario("on a small laptop the table fits, and its headings stay in sight", async (defer) => {
  const files = { ...loose(example("mergesort/slow.c")), "check.h": example("mergesort/check.h") };
  const { page } = await openWorkbench(defer, files, { viewport: { width: 1280, height: 640 } });
  await page.locator(".site-gutter .site").first().click();
  await page.locator(".site-detail").waitFor();
  const box = (selector) => page.locator(selector).boundingBox();
  await eventually(async () => (await box(".sites")).y < (await box(".sites thead")).y - 2);
  const [table, headings, slider] = await Promise.all([".sites", "thead", ".cores"].map(box));
  assert.ok(table.x + table.width < 1280 - 10);
  assert.ok(headings.y >= slider.y + slider.height - 2);
});
