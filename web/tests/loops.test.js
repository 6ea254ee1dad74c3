// Parallelising loop nests by dragging them, in a real browser.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { exampleText, handle, openLoops } from "./hands.js";
import { eventually, scenario, select } from "./support.js";

const quiet = "tools: { profile: off, memory: off }\n";
const small = (name) => exampleText(name).replace(/^#define N .*/m, "#define N 90");

const independent = `#include <stdio.h>
static long a[40][40], b[40][40];
static void fill(int n) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            a[i][j] = i * j;
            b[i][j] = i - j;
        }
}
static void refused(int n) {
    for (int i = 0; i < n; i++)
        a[0][i] = puts("");
}
int main(int count, char **words) {
    fill(40);
    if (count > 1) refused(**words);
    printf("%ld\\n", a[7][9] + b[9][7]);
}
`;

const neighbours = `// größe 😀
double a[40], b[40], c[40];
void both(int n) {
    for (int i = 1; i < n; i++) {
        a[i] = b[i] + 1;
        c[i] = a[i - 1];
    }
    c[0] = 1;
    for (int i = 0; i < n; i++)
        b[i] += c[i];
}
int main(void) { both(40); }
`;

function openNeighbours(defer, more) {
  return openLoops(defer, {
    "main.c": neighbours.replaceAll("\n", "\r\n"),
    "heddle.yaml": `sources: [main.c]\n${quiet}`,
    ...more,
  });
}

scenario("the examples are made parallel with the mouse", async (defer) => {
  const names = ["polynomial", "shift", "fusion", "matmul", "seidel"];
  const files = Object.fromEntries(names.map((name) => [`${name}.c`, small(name)]));
  const { page, hands, root } = await openLoops(defer, {
    ...files,
    "heddle.yaml": "sources: [seidel.c]\ntools: { profile: off, memory: off }\n",
  });
  const open = async (name, title) => {
    await hands.open(`${name}.c`);
    await hands.choose(title);
  };

  await open("polynomial", "multiply, line 10");
  await hands.verdict("An inner loop is parallel");
  assert.equal(await hands.drag(handle("corner 5,5"), 0, 5), "skew([0], 2, 1, -1);");
  assert.equal(await hands.drag(handle("turn"), -6, 0), "interchange([0], 1, 2);");
  await hands.find(".axis[data-parallel=true]").getByText("outer: i + j · parallel").waitFor();
  await hands.applyAndCompare(root, "polynomial.c");

  await open("shift", "smooth, line 10");
  await hands.verdict("no loop is parallel");
  await hands.pull(() => hands.dot("S2 at i = 3, j = 3"), -1, 0);
  await hands.verdict("The outer loop is parallel");
  await hands.find(".mark.parallel.current").waitFor();
  assert.equal(await hands.drop(), "shift([0,0,1], 1, [], 1);");
  await hands.applyAndCompare(root, "shift.c");

  await open("fusion", "average, line 11");
  assert.equal(await hands.carry(2, ".zone.new >> nth=1"), "split([0,0], 1);");
  assert.equal(await hands.carry(2, ".frame >> nth=2"), "fuse([1]);");
  await hands.verdict("1 of the 2 outer loops");
  await hands.applyAndCompare(root, "fusion.c");

  await open("matmul", "multiply, line 10");
  assert.equal(await hands.find("[data-projection]").count(), 3);
  await hands.enclose("S1 at i = 0, j = 0", 2, 3);
  assert.match(
    await hands.added(() => hands.find(".tile-button").click()),
    /^tile\(\[0\], 1, 1, 2\); tile\(\[0\], 3, 2, 3\);/,
  );
  await hands.added(() => hands.button("Make them 32").click());
  assert.match(await hands.applyAndCompare(root, "matmul.c"), /32 \* i_tile/);

  await open("seidel", "sweep, line 10");
  await hands.verdict("no loop is parallel");
  assert.equal(await hands.drag(handle("corner 4,4"), 4, 0), "skew([0], 1, 2, -1);");
  await hands.verdict("An inner loop is parallel");
  await hands.applyAndCompare(root, "seidel.c");
  await page.getByRole("tab", { name: "Races" }).click();
  await page
    .locator(".tab")
    .getByText(/no races/i)
    .first()
    .waitFor();
});

scenario("each gesture has its steps, by mouse, key and menu", async (defer) => {
  const { page, hands, root } = await openLoops(defer, {
    "main.c": independent,
    "heddle.yaml": `sources: [main.c]\n${quiet}`,
  });
  const expect = async (steps, doing) => {
    await hands.write("");
    assert.equal(await doing(), steps);
  };
  await expect("shift([0,0,0], 1, [], -2); shift([0,0,0], 2, [], 1);", () =>
    hands.drag(() => hands.dot("S1 at i = 0, j = 0"), 2, -1),
  );
  await expect("grain([0,0,0], 1, 2);", () => hands.drag(handle("right side"), 5, 0));
  assert.equal(await hands.drag(handle("right side"), -5, 0), "densify([0,0,0], 1);");
  await expect("reverse([0,0,0], 2);", () => hands.drag(handle("top side"), 0, -6));
  await hands.write("");
  await page.keyboard.down("Alt");
  assert.equal(await hands.drag(handle("corner 5,5"), -5, 0), "reshape([0,0,0], 1, 2, 1);");
  await page.keyboard.up("Alt");
  await expect("reorder([0,0], [1,0]);", () => hands.carry(1, '.chip[data-statement="2"]'));
  await expect("split([0,0,0], 2); reorder([0], [1,0]);", () =>
    hands.carry(1, ".zone.new >> nth=1"),
  );

  await hands.write("");
  await hands.enclose("S1 at i = 0, j = 0", 2, 6.2);
  assert.equal(
    await hands.drag(".region", -1, 0),
    "iss([0,0,0], {-1,0|||1}); shift([0,0,1], 1, [], 1);",
  );
  assert.match(await hands.drag(() => hands.dot("S1 at i = 0, j = 3"), 1, 0), /collapse/);

  await hands.write("");
  await hands.find('.axis[data-depth="1"] > text >> nth=-1').click();
  await hands.button("Change S1, S2 ▴").click();
  assert.equal(
    await hands.added(() => page.getByRole("menuitem", { name: "Interchange" }).click()),
    "interchange([0], 1, 2);",
  );
  await page.keyboard.press("Escape");
  for (const [key, steps] of [
    ["ArrowUp", /^shift/],
    ["Shift+ArrowRight", /^skew/],
    ["e", /^reshape/],
    ["r", /^reverse/],
    ["g", /^grain/],
    ["d", /^densify/],
    ["x", /^interchange/],
    ["]", /^reorder/],
    ["s", /^split/],
    ["Shift+F", /^fuse/],
    ["c", /^iss/],
    ["Shift+C", /^collapse/],
    ["t", /^tile/],
  ])
    assert.match(await hands.press(key), steps);
  await hands.applyAndCompare(root, "main.c");
});

scenario("an illegal drag is shown, cannot be applied, and is undone", async (defer) => {
  const { page, hands, root } = await openLoops(defer, {
    "main.c": small("polynomial"),
    "heddle.yaml": `sources: [main.c]\n${quiet}`,
  });
  await select(page, "z[i + j] +=");
  await hands.settle();
  await hands.moveTo(".arrow path >> nth=12");
  await eventually(async () =>
    (await page.locator(".cm-line .access").allTextContents()).join("").includes("z[i + j]"),
  );

  await hands.pull(handle("corner 5,5"), 5, 0);
  await hands.find(".broken-label").waitFor();
  await hands.find(".mark.illegal.current").waitFor();
  await hands.drop();
  await hands.verdict("Not legal");
  assert.ok(await hands.button("Apply").isDisabled());
  await page.keyboard.press("Control+z");
  await hands.verdict("An inner loop is parallel");
  assert.equal(await hands.script.inputValue(), "");
  await hands.button("Mark as parallel").waitFor();
  assert.equal(await hands.find(".arrow.broken").count(), 0);
  await hands.button("Redo").click();
  await hands.verdict("Not legal");
  await hands.drag(handle("top side"), 0, -6);
  await hands.verdict("The outer loop is parallel");

  await hands.button("Step back").click();
  await hands.verdict("Not legal");
  await hands.button("Play").click();
  await hands.verdict("The outer loop is parallel");
  await hands.button("Difference").click();
  await hands.code.locator(".added.statement").waitFor();
  const saved = async (name) => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      hands.button(name).click(),
    ]);
    return readFileSync(await download.path(), "utf8");
  };
  assert.match(await saved("Save the script"), /^# Skew S1\nskew.*\n# Reverse S1/);
  const picture = await saved("SVG");
  assert.match(picture, /^<svg xmlns=.*parallel/s);
  assert.doesNotMatch(picture, /var\(--/);
  await hands.button("Measure").click();
  await hands.find(".message").getByText("The output is the same").waitFor();
  assert.equal(readFileSync(`${root}/main.c`, "utf8"), small("polynomial"));

  await page.getByLabel("Nest", { exact: true }).selectOption({ label: "main, line 16" });
  await page
    .getByLabel("Use the script of another nest")
    .selectOption({ label: "multiply, line 10" });
  const mistake = hands.find(".mistake").getByText("Line 2: There is no depth 2");
  assert.ok((await mistake.boundingBox()).width > 200, "the message has room to be read");
});

scenario("the picture follows the code, suggests an order, and teaches", async (defer) => {
  const { page, hands } = await openLoops(defer, {
    "main.c": independent,
    "matmul.c": exampleText("matmul"),
    "heddle.yaml": `sources: [main.c]\n${quiet}`,
  });
  await hands.verdict("The outer loop is parallel");
  await select(page, "i * j");
  await page.keyboard.type("i ? a[i - 1][j] : 0");
  await hands.verdict("An inner loop is parallel");
  await hands.within.getByLabel("n", { exact: true }).fill("3");
  await page.keyboard.press("Tab");
  await eventually(async () => (await hands.find(".dot").count()) === 18);
  await hands.button("Pattern").click();
  await eventually(async () => (await hands.find(".arrow, .dot").count()) === 1);
  await select(page, "puts");
  await hands
    .find(".notice")
    .getByText(/Line 12: .*puts/)
    .waitFor();

  await hands.button("Learn").click();
  await hands.find(".lesson").getByText("Each dot is one run").waitFor();
  await hands.drag(handle("corner 5,5"), -5, 0);
  await hands.find(".lesson").getByText("That is all there is to it").waitFor();

  await hands.open("matmul.c");
  await select(page, "+= a[i][k]");
  await hands.find('[data-projection="2"]').waitFor();
  await hands.button("Suggest").click();
  await hands.find(".steps .ahead").first().waitFor();
  await hands.button("Stop").click();
  await hands.find(".steps li:last-child button").first().click();
  await hands.code.getByText("pragma omp parallel for").waitFor();
});

scenario("a script stays with its nest through Apply, undo and a reload", async (defer) => {
  const { page, hands, root } = await openNeighbours(defer);
  const scriptOf = async (title) => {
    await hands.choose(title);
    return hands.script.inputValue();
  };
  await hands.choose("both, line 9");
  await hands.write("reverse([0], 1);");
  await hands.choose("both, line 4");
  await hands.write("split([0,0], 1);");
  await hands.button("Apply").click();
  await hands.find(".message").getByText("is saved").waitFor();
  assert.match(readFileSync(`${root}/main.c`, "utf8"), /^\/\/ größe 😀(\r\n.*)*$/);
  assert.equal(await scriptOf("both, line 11"), "reverse([0], 1);");
  assert.equal(await scriptOf("both, line 5"), "");
  assert.equal(await scriptOf("both, line 8"), "");

  await page.locator(".cm-content").press("Control+z");
  assert.equal(await scriptOf("both, line 4"), "split([0,0], 1);");
  await select(page, "+= c[i]");
  await page.keyboard.type("= 2 * c[i]", { delay: 20 });
  await hands.code.getByText("= 2 * c[i]").waitFor();
  await page.keyboard.press("Control+s");
  await eventually(() => readFileSync(`${root}/main.c`, "utf8").includes("2 * c[i]"));
  await page.reload();
  await page.getByRole("tab", { name: "Loops" }).click();
  assert.equal(await scriptOf("both, line 9"), "reverse([0], 1);");
});

scenario("a late answer is not taken for one about the present script", async (defer) => {
  const { page, hands } = await openNeighbours(defer);
  for (const [ask, button, meanwhile] of [
    ["suggest", "Suggest", () => hands.write("shift([0,1], 1, [], 1);")],
    ["measure", "Measure", () => select(page, "+= c[i]")],
  ]) {
    const release = await hands.delay(ask);
    await hands.button(button).click();
    await meanwhile();
    await hands.find(".message").waitFor({ state: "detached" });
    await release();
    await hands.button("Pattern").click();
    assert.equal(await hands.find(".message").count(), 0);
  }
  await hands.choose("both, line 4");
  assert.equal(await hands.script.inputValue(), "shift([0,1], 1, [], 1);");
});

scenario("keys that outrun the engine act on the chosen statement", async (defer) => {
  const { page, hands } = await openNeighbours(defer);
  await hands.settle();
  const release = await hands.delay("draw");
  await hands.find(".surface").press("]");
  await page.keyboard.press("ArrowLeft");
  await release();
  await eventually(async () => (await hands.script.inputValue()).includes("shift"));
  assert.match(await hands.script.inputValue(), /# Shift S1\nshift\(\[0,1\]/);
});

scenario("what is vouched for holds in one file alone", async (defer) => {
  const calls = (name) =>
    `int f(int), a[9];\nvoid ${name}(void) {\n    for (int i = 0; i < 9; i++) a[i] = f(i);\n}\n`;
  const { hands } = await openNeighbours(defer, {
    "one.c": calls("one"),
    "two.c": calls("two"),
    "while.c": "void down(int n) {\n    while (n--);\n}\n",
  });
  await hands.open("one.c");
  await hands.find(".notice").getByText("under Options").waitFor();
  await hands.button("Options").click();
  await hands.within.getByLabel("Pure functions").fill("all");
  await hands.within.getByLabel("Pure functions").press("Enter");
  await hands.verdict("The outer loop is parallel");
  await hands.open("two.c");
  await hands.find(".notice").getByText("may have effects").waitFor();
  await hands.open("while.c");
  await hands.find(".notice").getByText("Line 2").waitFor();
  assert.doesNotMatch(await hands.find(".notice").innerText(), /Options/);
});

scenario("a label can be taken where an arrow crosses it", async (defer) => {
  const { hands } = await openNeighbours(defer, {
    "main.c": `double x[9], y[9];
void solve(int n) {
    for (int i = 0; i < n; i++) {
        x[i] = 1;
        for (int j = 0; j < i; j++)
            x[i] -= x[j];
        y[i] = x[i];
    }
}
`,
  });
  await hands.settle();
  const onTop = await hands.find(".chip").evaluateAll((chips) =>
    chips.map((chip) => {
      const { x, y, width, height } = chip.getBoundingClientRect();
      return chip.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }),
  );
  assert.deepEqual(onTop, [true, true, true]);
});

scenario("drags are given up, scripts opened and pruned, and pictures zoomed", async (defer) => {
  const { page, hands } = await openNeighbours(defer);
  await hands.settle();
  await hands.moveTo(".arrow path >> nth=4");
  await eventually(async () => (await page.locator(".cm-line .access").count()) > 0);
  assert.equal((await page.locator(".cm-line .access").allTextContents()).join(""), "a[i]a[i - 1]");

  await hands.pull(() => hands.dot("S2 at i = 3"), -1, 0);
  await hands.verdict("The outer loop is parallel");
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await hands.verdict("no loop is parallel");

  const buffer = Buffer.from("# Turn\r\nreverse([0], 1);\r\n# Part\r\nsplit([0,0], 1);\r\n");
  await hands.added(() =>
    page
      .getByLabel("Open a script")
      .setInputFiles({ name: "a.clay", mimeType: "text/plain", buffer }),
  );
  await hands.button("Remove Turn").click();
  await hands.verdict("2 of the 2 outer loops");
  assert.equal(await hands.script.inputValue(), "# Part\nsplit([0,0], 1);\n");

  const unit = await hands.unit();
  await hands.button("Zoom in").click();
  await eventually(async () => (await hands.unit()) > 1.2 * unit);
});

scenario("Apply does not write over a change on disk", async (defer) => {
  const { page, hands, root } = await openNeighbours(defer);
  await hands.write("split([0,0], 1);");
  const theirs = `${neighbours}// from another editor\n`;
  await page.route("**/api/file?*", (route) => {
    if (route.request().method() === "PUT") writeFileSync(`${root}/main.c`, theirs);
    return route.fallback();
  });
  const saving = page.waitForResponse((response) => response.request().method() === "PUT");
  await hands.button("Apply").click();
  assert.ok(!(await saving).ok());
  assert.equal(readFileSync(`${root}/main.c`, "utf8"), theirs);
});

scenario("a right click opens the menu of the statement under it", async (defer) => {
  const { page, hands } = await openNeighbours(defer);
  await hands.settle();
  const { x, y } = await hands.dot("S2 at i = 3");
  await page.mouse.click(x, y, { button: "right" });
  assert.equal(
    await hands.added(() => page.getByRole("menuitem", { name: "Shift left" }).click()),
    "shift([0,1], 1, [], 1);",
  );
});

scenario("a script that the engine fails on can still be mended", async (defer) => {
  const { page, hands } = await openNeighbours(defer);
  await page.route("**/api/loops*", (route) =>
    route.request().postData().includes("reverse")
      ? route.fulfill({ json: { error: "the engine for loops has stopped" } })
      : route.fallback(),
  );
  await hands.script.fill("reverse([0], 1);");
  await hands.find(".notice").getByText("has stopped").waitFor();
  await hands.button("Undo").click();
  await hands.verdict("no loop is parallel");
});

scenario("a gesture follows a typed step that has no semicolon", async (defer) => {
  const { hands } = await openNeighbours(defer);
  for (const script of ["# Part\nsplit([0,0], 1)", "split([0,0], 1) # part (both)\n# more\n"]) {
    await hands.write(script);
    await hands.press("ArrowLeft");
    assert.equal(await hands.find(".mistake").count(), 0);
    assert.match(await hands.find(".steps li").last().innerText(), /^Shift S1/);
  }
});
