// The editor loses nothing: not the user's text, not a change on disk, and not a file's encoding.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, openWorkbench, scenario, select } from "./support.js";

const program = "int main(void) {\n    return 0;\n}\n";
const project = { "main.c": program, "heddle.yaml": "sources: [main.c]\n" };
const shows = (page, text) => page.locator(".cm-content", { hasText: text }).waitFor();

scenario("a change on disk is followed, and never overwritten", async (defer) => {
  const { page, root } = await openWorkbench(defer, project);
  const file = join(root, "main.c");
  await shows(page, "return 0");
  writeFileSync(file, `// first\n${program}`);
  await shows(page, "first");

  await select(page, "first");
  await page.keyboard.type("mine");
  writeFileSync(file, `// theirs\n${program}`);
  await page.keyboard.press("Control+s");
  await page.getByText("That would overwrite a change on disk").waitFor();
  assert.match(readFileSync(file, "utf8"), /theirs/);
  await page.getByRole("button", { name: "Load it" }).click();
  await shows(page, "theirs");
  await page.locator(".cm-content").press("Control+z");
  await shows(page, "mine");

  rmSync(file);
  await page.getByText("has gone from the disk").waitFor();
  await page.keyboard.press("Control+s");
  await page.getByText("has gone from the disk").waitFor({ state: "detached" });
  assert.equal(readFileSync(file, "utf8"), `// mine\n${program}`);
});

scenario("a file is saved in the form that it had", async (defer) => {
  const forms = {
    "crlf.h": Buffer.from("// one\r\n// old\r\n"),
    "cr.h": Buffer.from("// one\r// old\r"),
    "mixed.h": Buffer.from("// one\r\n// old\n// three"),
    "bom.h": Buffer.from("\uFEFF// old é\n"),
    "à part & #1/latin.h": Buffer.from("// caf\xe9 \x80 old\n", "latin1"),
  };
  const { page, root } = await openWorkbench(defer, { ...project, ...forms });
  for (const [path, bytes] of Object.entries(forms)) {
    await page.locator(`[role=treeitem][title="${path}"]`).click();
    await page.locator(".file-bar", { hasText: path }).waitFor();
    await select(page, "old");
    await page.keyboard.type("new");
    await page.keyboard.press("Control+s");
    const saved = () => readFileSync(join(root, path), "latin1");
    await eventually(() => saved().includes("new"));
    assert.equal(saved(), bytes.toString("latin1").replace("old", "new"), path);
  }
  await page.keyboard.insertText("→");
  await page.keyboard.press("Control+s");
  await page.getByText("Latin-1, which has no '→'").waitFor();
});

scenario("markup in a file, its name or its output stays text", async (defer) => {
  const markup = "<img src=x onerror=alert(1)>";
  const { page } = await openWorkbench(defer, {
    [`${markup}.c`]: `#include <cilk/cilk.h>
#include <stdio.h>
int n;
int main(void) {
    cilk_for (int i = 0; i < 9; i++) n++; // ${markup}
    puts("${markup}");
}`,
    "heddle.yaml": `sources: ["*.c"]\ntools:\n  own: { command: "echo 'a.c:1:1: error: ${markup}'" }\n`,
  });
  await shows(page, markup);
  for (const name of ["Races", "own", "Console"]) {
    await page.getByRole("tab", { name }).click();
    await page.getByRole("tabpanel", { name }).filter({ hasText: markup }).waitFor();
    assert.equal(await page.locator("img[src=x]").count(), 0);
  }
});

scenario("a file that stops being text is neither blanked nor overwritten", async (defer) => {
  const { page, root } = await openWorkbench(defer, project);
  await shows(page, "return 0");
  writeFileSync(join(root, "main.c"), "\0binary");
  await page.getByText("no longer text").waitFor();
  await shows(page, "return 0");
  await page.keyboard.press("Control+S"); // as with Caps Lock
  await page.getByText("That would overwrite a change on disk").waitFor();
  assert.equal(readFileSync(join(root, "main.c"), "utf8"), "\0binary");
});

scenario("a file is not saved at a size that could not be opened again", async (defer) => {
  const line = `${"x".repeat(1023)}\n`;
  const { page, root } = await openWorkbench(defer, { ...project, "full.txt": line.repeat(4096) });
  await page.getByRole("treeitem", { name: "full.txt" }).click();
  await shows(page, "xxx");
  await page.locator(".cm-content").press("y");
  await page.keyboard.press("Control+s");
  await page.getByText("Not saved. The editor takes files of up to 4 MiB").waitFor();
  assert.equal(readFileSync(join(root, "full.txt")).length, 4 << 20);
});
