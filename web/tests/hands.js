// What a user does in the Loops tab, with a real mouse.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkout, eventually, openWorkbench } from "./support.js";

export function exampleText(name) {
  return readFileSync(join(checkout, "examples/loops", `${name}.c`), "utf8");
}

export async function openLoops(defer, files, options) {
  const bench = await openWorkbench(defer, files, options);
  await bench.page.getByRole("tab", { name: "Loops" }).click();
  return { ...bench, hands: new Hands(bench.page, bench.page) };
}

/** `within` is the page, or the frame that holds the panel. */
export class Hands {
  constructor(page, within) {
    Object.assign(this, { page, within });
    this.script = within.getByRole("textbox", { name: "Script" });
    this.code = within.getByLabel("Code", { exact: true });
  }

  find(selector) {
    return this.within.locator(selector);
  }

  button(name) {
    return this.within.getByRole("button", { name, exact: true });
  }

  async open(file) {
    await this.page.locator(".files").getByText(file, { exact: true }).click();
    await this.find(".file-bar").getByText(file).waitFor();
  }

  async choose(title) {
    await this.within.getByLabel("Nest", { exact: true }).selectOption({ label: title });
    await this.settle();
  }

  /** Waits for the picture of the script as it is, and for it to come to rest. */
  async settle() {
    await this.find(".studio[aria-busy=false] .surface:not(.dragging)").waitFor();
    await this.find(".surface").evaluate((surface) =>
      Promise.allSettled(surface.getAnimations({ subtree: true }).map(({ finished }) => finished)),
    );
  }

  async middle(selector) {
    const { x, y, width, height } = await this.find(selector).first().boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Where the dot of that name is, such as "S1 at i = 2, j = 3". */
  dot(name, projection = 0) {
    return this.middle(
      `[data-projection="${projection}"] .dot:has(title:text-matches("^${name}\\\\b"))`,
    );
  }

  /** The pixels from one iteration to the next. */
  unit() {
    return this.find(".drawing").evaluate((svg) => 34 * svg.getScreenCTM().a);
  }

  /** Presses, and moves by so many iterations to the right and up. It does not let go. */
  async pull(from, right, up) {
    await this.settle();
    const unit = await this.unit();
    const start = typeof from === "string" ? await this.middle(from) : await from();
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(start.x + right * unit, start.y - up * unit, { steps: 4 });
  }

  async moveTo(target) {
    const { x, y } = await this.middle(target);
    await this.page.mouse.move(x, y, { steps: 3 });
  }

  /** Does something, and gives the steps that it added to the script. */
  async added(doing) {
    const before = await this.script.inputValue();
    await doing();
    await eventually(async () => (await this.script.inputValue()) !== before);
    await this.settle();
    return (await this.script.inputValue())
      .slice(before.length)
      .replace(/#.*\n/g, "")
      .trim()
      .replaceAll("\n", " ");
  }

  drop() {
    return this.added(() => this.page.mouse.up());
  }

  async drag(from, right, up) {
    await this.pull(from, right, up);
    return this.drop();
  }

  /** Takes a statement by its label, to something that may show only once it is on its way. */
  async carry(statement, target) {
    await this.pull(`.chip[data-statement="${statement}"]`, 0.3, 0.3);
    await this.moveTo(target);
    return this.drop();
  }

  /** Draws a rectangle from outside the dot of that name, over so many columns and rows. */
  async enclose(corner, columns, rows, projection = 0) {
    const outside = async () => {
      const [{ x, y }, unit] = [await this.dot(corner, projection), await this.unit()];
      return { x: x - 0.55 * unit, y: y + 0.55 * unit };
    };
    await this.pull(outside, columns, rows);
    await this.page.mouse.up();
    await this.find(".region").waitFor();
  }

  press(key) {
    return this.added(() => this.find(".surface").press(key));
  }

  async write(script) {
    await this.script.fill(script);
    await this.settle();
  }

  /** Holds back questions of one kind. Gives a way to let them go, and wait for an answer. */
  async delay(ask) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const isMeant = (request) => request.postData()?.includes(`"ask":"${ask}"`);
    await this.page.route("**/api/loops*", async (route) => {
      if (isMeant(route.request())) await released;
      await route.fallback();
    });
    return async () => {
      const answered = this.page.waitForEvent("requestfinished", isMeant);
      release();
      await answered;
    };
  }

  verdict(words) {
    return this.find(".verdict").getByText(words).waitFor();
  }

  /** Applies the change, and holds the new file to the output of the old. */
  async applyAndCompare(root, file) {
    const outputOf = (text) => {
      const program = join(root, "..", "program");
      writeFileSync(`${program}.c`, text);
      execFileSync("gcc", ["-O1", "-fopenmp", `${program}.c`, "-o", program]);
      return execFileSync(program, {
        env: { OMP_NUM_THREADS: "3", OMP_WAIT_POLICY: "passive" },
      }).toString();
    };
    const before = readFileSync(join(root, file), "utf8");
    await this.button("Apply").click();
    await this.find(".message").getByText("is saved").waitFor();
    const after = readFileSync(join(root, file), "utf8");
    assert.match(after, /pragma omp parallel for/);
    assert.equal(outputOf(after), outputOf(before));
    return after;
  }
}

export function handle(name, projection = 0) {
  return `[data-projection="${projection}"] .handle[data-name="${name}"] .reach`;
}
