// The schema for heddle.yaml has the keys that heddle has, and judges files as heddle does.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { checkout, heddle, makeProject } from "../../web/tests/support.js";

const require = createRequire(join(checkout, "editors/vscode/"));
const schema = require("./heddle.schema.json");
const { parse } = require("yaml");
const validate = new (require("ajv"))({ strict: false }).compile(schema);
const { root, env } = makeProject(after, { "heddle.yaml": "" });

/** Heddle reads the file before it looks for the tool, and so runs nothing. */
function complaintAbout(text) {
  writeFileSync(join(root, "heddle.yaml"), text);
  const words = ["check", "--local", "--json", "--tool", "absent"];
  const { failure } = JSON.parse(spawnSync(heddle, words, { cwd: root, env }).stdout);
  if (failure.kind === "config") return failure;
  assert.match(failure.message, /no tool 'absent'/);
  return null;
}

function resolved(part) {
  return part.$ref ? schema.definitions[part.$ref.split("/").at(-1)] : part;
}

function read(path) {
  return readFileSync(join(checkout, path), "utf8");
}

const mappings = [
  ["zzzzzz: 1", schema],
  ["remote: { zzzzzz: 1 }", schema.properties.remote],
  ["tools: { race: { zzzzzz: 1 } }", schema.definitions.raceTool],
  ["tools: { memory: { zzzzzz: 1 } }", schema.definitions.builtInTool],
  ["tools: { trace: { zzzzzz: 1 } }", schema.definitions.traceTool],
  ["tools: { mine: { zzzzzz: 1 } }", schema.definitions.customTool],
  ["suppress: [{ zzzzzz: 1 }]", schema.definitions.suppression],
  ["slurm: { zzzzzz: 1 }", schema.definitions.slurm],
  ["grade: { zzzzzz: 1 }", schema.definitions.grade],
  ["targets: { a: { zzzzzz: 1 } }", schema.definitions.target],
  ["targets: { a: { datasets: { b: { zzzzzz: 1 } } } }", schema.definitions.targetRun],
  ["lab: { zzzzzz: 1 }", schema.definitions.lab],
  ["lab: { variants: { a: { zzzzzz: 1 } } }", schema.definitions.variant],
  ["lab: { variants: { a: { loops: { zzzzzz: 1 } } } }", schema.definitions.rewrite],
  ["lab: { datasets: { a: { zzzzzz: 1 } } }", schema.definitions.datasetRun],
  ["lab: { hosts: { a: { zzzzzz: 1 } } }", schema.definitions.host],
  ["lab: { hosts: { a: { slurm: { zzzzzz: 1 } } } }", schema.definitions.slurm],
  ["lab: { intervals: { zzzzzz: 1 } }", schema.definitions.intervals],
  ["lab: { check: { zzzzzz: 1 } }", schema.definitions.check],
  ["lab: { reports: { a: { zzzzzz: 1 } } }", schema.definitions.report],
  ["lab: { imports: { a: { zzzzzz: 1 } } }", schema.definitions.importRule],
];

const right = [
  "",
  "{ version: 1, build: make, run: ./sim 100, stdin: in.txt, cwd: out, setup: module load gcc }",
  "{ sources: [a.c, 'src/*.c'], cflags: -O2 -g, args: 100 }",
  "{ sources: a.c, cflags: [-O2, -g], args: [1, two] }",
  "{ timeout: 1.5, max-memory: 4G, max-output: 4096, cores: 64 }",
  "{ timeout: 90s, max-memory: 1.5GiB }",
  "{ inputs: data, outputs: ['*.log'], ignore: }",
  "env: { N: 4, EMPTY: }",
  "env: [N=4]",
  "remote: { host: me@bigbox, dir: work/sim, ssh: ssh -p 2222, heddle: bin/heddle }",
  "tools: { race: false, memory: off, profile: , scale: { enabled: true, timeout: 5 } }",
  "tools: { lint: { command: cppcheck ., format: gcc, enabled: no } }",
  "suppress: [{ kind: race, variable: n, function: f, file: a.c, line: 3, reason: known }]",
  read("examples/water/heddle.yaml"),
  "{ when: manual, idle: 90, slurm: true, tools: { race: { when: snapshot, slurm: false } } }",
  "tools: { lint: { command: x, when: save, slurm: { partition: short, cores: 2 } } }",
  "{ window: 30, only: src, except: [vendor, '*.h'], tools: { race: { window: f/loop1, passes: 3-5 } } }",
  "targets: { a: { sources: a.c, tools: [race], datasets: { b: 10, c: { stdin: in.txt } } } }",
  "grade: { files: [Makefile], fail-on: [race, not-run], max-work: 2.5e9, min-parallelism: 8 }",
  "lab:",
  "lab: { variants: , datasets: , hosts: , intervals: , check: , workers: , runs: , pin: }",
  "lab: { variants: { a: , '=it''s 5%': { extends: a, cc: clang, cflags: [-O3] } }, reference: a }",
  "lab: { variants: { a: { build: make, run: ./a, env: { N: 1 }, setup: x, revision: main } } }",
  "lab: { variants: { a: { sources: a.c, args: 1, replace: [b.c], loops: { file: a.c } } } }",
  "lab: { variants: { a: { loops: [{ file: a.c, script: auto, nest: 4, parallel: cilk }] } } }",
  "lab: { datasets: { a: 100, b: [1, two], c: , d: { stdin: in.txt, timeout: 5 } } }",
  "lab: { hosts: { local: , a: { host: me@big, dir: work/sim }, b: { slurm: true } } }",
  "lab: { hosts: { local: {}, a: { slurm: }, b: { host: big, slurm: false } } }",
  "lab: { hosts: { local: { slurm: { partition: p, time: '0:10', cores: 4, options: -N1 } } } }",
  "lab: { workers: [1, 4096], warmup: 0, runs: 5, budget: 0.5, pin: spread, database: lab.db }",
  "lab: { workers: 2, check: off, intervals: { depth: 0, sensors: f, off: ['g/*'] } }",
  "lab: { check: { tolerance: 1e-6, ignore: took, files: [out.txt], checker: ./same } }",
  "lab: { reports: { a: { columns: { gain: a / b }, sort: -gain, threshold: 5% } } }",
  "lab: { imports: { a: { columns: [seconds=Wall], set: { variant: old }, unit: ms } } }",
];

const wrong = [
  "[a, b]",
  "version: 2",
  "build: [make, all]",
  "sources: [[a.c]]",
  "cores: 0",
  "cores: 1000001",
  "timeout: 0",
  "timeout: 2m",
  "max-memory: lots",
  "cwd: /tmp",
  "cwd: ../other",
  "env: { 1N: 4 }",
  "env: [N]",
  "remote: bigbox",
  "remote: { dir: work/sim }",
  "remote: { host: 'bigbox:22' }",
  "tools: [race]",
  "tools: { race: maybe }",
  "tools: { race: { enabled: 2 } }",
  "tools: { lint: { format: gcc } }",
  "tools: { lint: { command: x, format: xml } }",
  "tools: { my lint: { command: x } }",
  "suppress: { kind: race }",
  "suppress: [{ variable: n }]",
  "suppress: [{ kind: typo }]",
  "suppress: [{ kind: race, line: 3 }]",
  "when: never",
  "idle: 0",
  "slurm: short",
  "window: 0",
  "{ window: f/loop1, passes: some }",
  "targets: [a]",
  "targets: { a: { sources: a.c, datasets: [1] } }",
  "grade: { fail-on: style }",
  "grade: { max-span: 0 }",
  "lab: [a]",
  "lab: { variants: [a] }",
  "lab: { variants: { a: -O3 } }",
  "lab: { variants: { '': } }",
  'lab: { variants: { "a\\tb": } }',
  `lab: { variants: { ${"a".repeat(101)}: } }`,
  "lab: { variants: { a: { loops: auto } } }",
  "lab: { variants: { a: { loops: [{ script: auto }] } } }",
  "lab: { datasets: { a: [[1]] } }",
  "lab: { hosts: { a: } }",
  "lab: { hosts: { a: {} } }",
  "lab: { hosts: { a: { slurm: false } } }",
  "lab: { hosts: { a: { host: 'big:22' } } }",
  "lab: { hosts: { a: { slurm: { cores: 0 } } } }",
  "lab: { hosts: { local: { dir: work/sim } } }",
  "lab: { workers: [0] }",
  "lab: { workers: 4097 }",
  "lab: { runs: 0 }",
  "lab: { warmup: 1.5 }",
  "lab: { budget: 10s }",
  "lab: { pin: tight }",
  "lab: { intervals: { depth: 9 } }",
  "lab: { check: maybe }",
  "lab: { check: { tolerance: -1 } }",
  "lab: { reports: { a: } }",
  "lab: { imports: { a: csv } }",
  ...mappings.map(([text]) => text),
];

test("each mapping has heddle's keys, and describes them", () => {
  for (const [text, { properties }] of mappings) {
    const keys = complaintAbout(text)
      .hint.replace("its keys are ", "")
      .split(/, | and /);
    assert.deepEqual(Object.keys(properties).sort(), keys.sort(), text);
    for (const key of keys) assert.ok(resolved(properties[key]).description, key);
  }
});

test("the built-in tools are heddle's", () => {
  for (const tool of Object.keys(schema.properties.tools.properties))
    assert.equal(complaintAbout(`tools: { ${tool}: false }`), null);
});

test("the kinds to suppress are heddle's", () => {
  const rules = [...read("src/tools/rule.c").matchAll(/^ {4}\{"([a-z-]+)"/gm)].map(([, n]) => n);
  const kinds = schema.definitions.suppression.properties.kind.enum;
  assert.deepEqual([...kinds].sort(), [...rules, "memory"].sort());
});

test("both accept what is right, and the schema accepts the examples in the docs", () => {
  const pages = ["lab", "lab-database", "project", "remote", "suppressions", "watch"].map((name) =>
    read(`docs/${name}.md`),
  );
  const examples = [...pages.join("").matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text);
  assert.ok(examples.length > 0);
  for (const text of right) assert.equal(complaintAbout(text), null, text);
  for (const text of [...right, ...examples]) assert.ok(validate(parse(text)), text);
});

test("both refuse what is wrong", () => {
  for (const text of wrong) {
    assert.ok(complaintAbout(text), text);
    assert.ok(!validate(parse(text)), text);
  }
});
