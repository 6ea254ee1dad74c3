// Prints how long the page takes to answer and draw each action on a very large project: a name and
// milliseconds on each line, for bench/suites/workbench.sh.
import { largeProject } from "../tests/large.js";
import { openWorkbench, withCleanUp } from "../tests/support.js";

const REPEATS = 9;

/** Each runs in the page, and is given the number of its turn. */
const actions = {
  "type a letter": () => {
    document.querySelector(".cm-content").focus();
    document.execCommand("insertText", false, " ");
  },
  "scroll 2,000 lines": (turn) => document.querySelector(".cm-scroller").scrollTo(0, turn * 40000),
  "open a race": (turn) => document.querySelectorAll(".card .toggle")[turn + 1].click(),
  "change tab": (turn) => document.querySelectorAll("[role=tab]")[1 - (turn % 2)].click(),
  "sort the sites": (turn) => document.querySelectorAll(".sites thead button")[turn % 5].click(),
  "move the slider": (turn) => {
    const slider = document.querySelector(".cores input");
    slider.value = turn + 2;
    slider.dispatchEvent(new Event("input"));
  },
};

/** From the start of a frame until the next has been painted. */
function timed(action, turn) {
  return `new Promise((resolve) => requestAnimationFrame(() => {
    const start = performance.now();
    (${action})(${turn});
    setTimeout(() => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start))));
  }))`;
}

await withCleanUp(async (defer) => {
  const { page } = await openWorkbench(defer, largeProject());
  await page.getByRole("tab", { name: "Profile" }).click();
  await page.getByLabel("Threshold").fill("0");
  await page.getByRole("tab", { name: "Races" }).click();
  for (const [name, action] of Object.entries({ nothing: () => undefined, ...actions })) {
    const times = [];
    for (let turn = 0; turn < REPEATS; turn++) times.push(await page.evaluate(timed(action, turn)));
    console.log(`${name}\t${times.sort((a, b) => a - b)[REPEATS >> 1].toFixed(0)}`);
  }
});
