// A program of 20,000 lines, with 1,000 races and over 5,000 sites.

const FUNCTIONS = 1000;

function part(number) {
  const calls = [1, 2, 3, 4, 5].map((step) => `    sink += mix(${number + step});\n`).join("");
  return `static long shared_${number};

static void add_${number}(void) {
    shared_${number}++;
}

// Part ${number}.
static void part_${number}(void) {
    cilk_spawn add_${number}();
    add_${number}();
    cilk_sync;

${calls}    sink += shared_${number};
}

`;
}

export function largeProject() {
  const numbers = Array.from({ length: FUNCTIONS }, (_, number) => number);
  const source = `#include <cilk/cilk.h>
static volatile long sink;
__attribute__((noinline)) static long mix(long n) { return n * sink % 7; }
${numbers.map(part).join("")}int main(void) {
${numbers.map((number) => `    part_${number}();\n`).join("")}}
`;
  const settings = "sources: [main.c]\ncflags: -O0\ntools:\n  memory: { enabled: false }\n";
  return { "main.c": source, "heddle.yaml": settings };
}
