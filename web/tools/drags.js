// Prints, for each example, the median milliseconds from a move of the pointer in a drag to the
// frame after its verdict, and then those of a move that changes nothing.
import { exampleText, openLoops } from "../tests/hands.js";
import { withCleanUp } from "../tests/support.js";

const names = ["polynomial", "shift", "fusion", "matmul", "seidel"];
const MOVES = 15;

function watchNextMove(awaitsPicture) {
  const painted = (done) => requestAnimationFrame(() => setTimeout(done));
  const dots = () =>
    [...document.querySelectorAll(".dot")].map((dot) => dot.getAttribute("cx")).join();
  const before = dots();
  window.taken = new Promise((resolve) => {
    const onMove = ({ timeStamp }) => {
      const end = () => painted(() => resolve(performance.now() - timeStamp));
      const observer = new MutationObserver(
        () => dots() !== before && (observer.disconnect(), end()),
      );
      if (awaitsPicture)
        observer.observe(document.querySelector(".drawing"), { attributes: true, subtree: true });
      else end();
    };
    addEventListener("pointermove", onMove, { once: true, capture: true });
  });
}

async function medianOf(page, awaitsPicture, placeAt) {
  const times = [];
  for (let move = 0; move < MOVES; move++) {
    await page.evaluate(watchNextMove, awaitsPicture);
    await page.mouse.move(...placeAt(move % 2));
    times.push(await page.evaluate(() => window.taken));
    await page.waitForTimeout(100);
  }
  return times.sort((one, other) => one - other)[MOVES >> 1];
}

await withCleanUp(async (defer) => {
  const files = Object.fromEntries(names.map((name) => [`${name}.c`, exampleText(name)]));
  const { page, hands } = await openLoops(defer, {
    ...files,
    "idle.c": "int main(void) {}\n",
    "heddle.yaml": "sources: [idle.c]\n",
  });
  for (const name of names) {
    await hands.open(`${name}.c`);
    await page.waitForTimeout(1000);
    await hands.settle();
    const [{ x, y }, unit] = [await hands.dot("S1 at i = 2"), await hands.unit()];
    const idle = await medianOf(page, false, (odd) => [10 + odd, 700]);
    await page.mouse.move(x, y);
    await page.mouse.down();
    const time = await medianOf(page, true, (odd) => [x + (1 + odd) * unit, y]);
    await page.keyboard.press("Escape");
    await page.mouse.up();
    console.log([name, time, idle].join("\t"));
  }
});
