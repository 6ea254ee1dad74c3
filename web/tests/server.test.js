// What the server gives, and to whom.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { eventually, heddle, makeProject, scenario, serve } from "./support.js";

const files = {
  "main.c": "int main(void) { return 0; }\n",
  "page.html": "<script>alert(1)</script>",
  ".git/config": "",
  "heddle.yaml": "sources: [main.c]\n",
};

/** `until` ends a stream, once its text matches. */
function ask(address, path, { body, until, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const sent = request(address, { path, agent: false, ...options }, (response) => {
      const answer = { status: response.statusCode, headers: response.headers, text: "" };
      response.on("data", (piece) => (answer.text += piece));
      response.on("data", () => until?.test(answer.text) && response.destroy());
      response.on("close", () => resolve(answer));
    });
    sent.on("error", reject).end(body);
  });
}

async function start(defer, project = makeProject(defer, files)) {
  const { address } = await serve(defer, project);
  const headers = { Authorization: `Bearer ${new URL(address).searchParams.get("token")}` };
  const call = (path, options = {}) =>
    ask(address, path, { ...options, headers: { ...headers, ...options.headers } });
  return { address, call, root: project.root };
}

const fileRoute = (path) => `/api/file?path=${encodeURIComponent(path)}`;

scenario("every route needs the token, our Host and our Origin", async (defer) => {
  const { address, call } = await start(defer);
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  const routes = [
    ["GET", "/"],
    ["GET", "/api/events"],
    ["GET", "/api/files"],
    ["GET", fileRoute("main.c")],
    ["PUT", fileRoute("main.c")],
    ["POST", "/api/run"],
    ["GET", "/api/lab"],
    ["GET", "/api/lab/report"],
  ];
  const strangers = [
    { Authorization: "" },
    { Authorization: `Bearer ${"0".repeat(32)}` },
    { Host: "example.test" },
    { Host: "localhost.example.test" },
    { Origin: "http://example.test" },
    { Origin: "http://127.0.0.1:1" },
    { Origin: "null" },
  ];
  for (const [method, path] of routes)
    for (const headers of strangers)
      assert.equal(
        (await call(path, { method, headers })).status,
        403,
        JSON.stringify([path, headers]),
      );
  const forwarded = { Host: "localhost:9", Origin: "http://localhost:9" };
  assert.equal((await call("/", { headers: forwarded })).status, 200);
  assert.equal((await call("/nothing")).status, 404);
});

scenario("nothing outside the project is read, written or listed", async (defer) => {
  const { call, root } = await start(defer);
  const secret = join(root, "../secret");
  writeFileSync(secret, "private");
  symlinkSync(secret, join(root, "link"));
  symlinkSync("..", join(root, "up"));
  symlinkSync("../made", join(root, "dangling"));
  for (const path of [
    "../secret",
    secret,
    "link",
    "up/secret",
    "up/made",
    "dangling",
    ".git/config",
    ".heddle/x",
    "main.c\0",
    "",
  ]) {
    assert.equal((await call(fileRoute(path))).status, 403, path);
    const put = { method: "PUT", headers: { "If-Match": '"absent"' }, body: "x" };
    assert.equal((await call(fileRoute(path), put)).status, 403, path);
  }
  assert.equal(readFileSync(secret, "utf8"), "private");
  assert.ok(!existsSync(join(root, "../made")));
  assert.deepEqual(JSON.parse((await call("/api/files")).text), [
    "heddle.yaml",
    "main.c",
    "page.html",
  ]);
  const { headers } = await call(fileRoute("page.html"));
  assert.equal(headers["content-type"], "application/octet-stream");
  assert.equal(headers["x-content-type-options"], "nosniff");
});

scenario("a result does not carry the text of a file outside", async (defer) => {
  const tool = `tools:\n  own: { command: "echo '../secret.c:1:1: error: seen'" }\n`;
  const project = makeProject(defer, {
    ...files,
    "heddle.yaml": files["heddle.yaml"] + tool,
    "../secret.c": "private",
  });
  const { call } = await start(defer, project);
  const { text } = await call("/api/events", { until: /result\/own.*\n\n/ });
  assert.match(text, /seen/);
  assert.doesNotMatch(text, /private/);
});

scenario("a save needs the version that is on disk", async (defer) => {
  const { call, root } = await start(defer);
  const { etag } = (await call(fileRoute("main.c"))).headers;
  const put = (body, headers = { "If-Match": etag }) =>
    call(fileRoute("main.c"), { method: "PUT", headers, body });
  assert.equal((await put("blind", {})).status, 412);
  assert.equal((await put("first")).status, 204);
  assert.equal((await put("second")).status, 412);
  assert.equal((await put(undefined, { "Content-Length": 1 << 30 })).status, 413);
  assert.equal(readFileSync(join(root, "main.c"), "utf8"), "first");
});

scenario("a browser's command line gets a ticket that works once", async (defer) => {
  const project = makeProject(defer, {
    ...files,
    "../browser": '#!/bin/sh\necho "$1" >../given\n',
  });
  project.env.BROWSER = join(project.root, "../browser");
  chmodSync(project.env.BROWSER, 0o755);
  const { address } = await serve(defer, project, []);
  const file = join(project.root, "../given");
  await eventually(() => existsSync(file) && readFileSync(file, "utf8").endsWith("\n"));
  const path = `/${new URL(readFileSync(file, "utf8")).search}`;
  assert.equal((await ask(address, path)).headers.location, `/${new URL(address).search}`);
  assert.equal((await ask(address, path)).status, 403);
});

scenario("a port that is taken or is no number is explained", async (defer) => {
  const project = makeProject(defer, files);
  const { port } = new URL((await serve(defer, project)).address);
  for (const [given, message] of [
    [port, /cannot listen on port/],
    ["http", /takes a number/],
  ]) {
    const run = spawnSync(heddle, ["open", "--port", given], {
      cwd: project.root,
      env: project.env,
    });
    assert.equal(run.status, 2);
    assert.match(String(run.stderr), message);
  }
});

scenario("the lab's routes only read, and take each value as text", async (defer) => {
  const name = "--help; $(touch x) 'y'";
  const timings = `variant,interval,seconds\n${name},${name},1.5\nother,${name},2.5\n`;
  const project = makeProject(defer, { ...files, "times.csv": timings });
  const { call, root } = await start(defer, project);
  const get = async (route, query = {}) =>
    JSON.parse((await call(`/api/lab${route}?${new URLSearchParams(query)}`)).text);
  assert.equal((await get("")).version, null);
  assert.equal((await call("/api/lab/report")).status, 404);
  assert.ok(!existsSync(join(root, ".heddle/lab")));

  const imported = spawnSync(heddle, ["lab", "import", "times.csv"], {
    cwd: root,
    env: project.env,
  });
  assert.equal(imported.status, 0, String(imported.stderr));
  const { version } = await get("");
  assert.ok(version);
  const [report, show, history, status] = await Promise.all([
    get("/report", [
      ["variant", "other"],
      ["variant", name],
    ]),
    get("/show", { word: name, variant: name }),
    get("/history", { word: name }),
    get("/status"),
  ]);
  assert.deepEqual(report.variants, ["other", name]);
  assert.deepEqual(
    show.cells.map(({ runs }) => runs[0].seconds),
    [1.5],
  );
  assert.equal(history.rows.length, 2);
  assert.equal(status.sweeps[0].state, "imported");
  assert.equal((await get("")).version, version);

  for (const query of [{ sweep: "9" }, { sweep: "x" }, { workers: "-1" }, { word: "--csv" }])
    assert.equal((await get("/report", query)).failure.kind, "usage", JSON.stringify(query));
  for (const query of ["database=other.db", "variant=other%00", "variant", "host%00x=local"])
    assert.equal((await call(`/api/lab/report?${query}`)).status, 400, query);
  for (const verb of ["run", "sql", "build", "import", "cancel"])
    assert.equal((await call(`/api/lab/${verb}`)).status, 404, verb);
});
