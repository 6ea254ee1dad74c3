// Usage: node build.mjs FILE.vsix
// Bundles the extension and its webview in a temporary folder, and packs that.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import esbuild from "esbuild";

const here = path.dirname(fileURLToPath(import.meta.url));
const checkout = path.resolve(here, "../..");
const copied = ["package.json", "README.md", "heddle.schema.json", "media", "syntaxes"];

/** Returns the files that went into it. */
async function bundle(entry, outfile, options) {
  const common = { bundle: true, minify: true, metafile: true, absWorkingDir: checkout };
  const { metafile } = await esbuild.build({
    entryPoints: [entry],
    outfile,
    ...common,
    ...options,
  });
  return Object.keys(metafile.inputs);
}

function licenceOf(folder) {
  const file = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${path.basename(folder)}\n\n${fs.readFileSync(path.join(folder, file), "utf8")}`;
}

function licencesOf(inputs) {
  const folders = inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  return [...new Set(folders)].map((folder) => licenceOf(path.join(checkout, folder))).join("\n\n");
}

async function fill(stage) {
  const inputs = await Promise.all([
    bundle("editors/vscode/src/extension.ts", `${stage}/dist/extension.js`, {
      platform: "node",
      target: "node20",
      external: ["vscode"],
    }),
    bundle("web/src/webview/main.tsx", `${stage}/dist/webview.js`, { target: "chrome122" }),
  ]);
  for (const name of copied) fs.cpSync(`${here}/${name}`, `${stage}/${name}`, { recursive: true });
  fs.copyFileSync(`${checkout}/LICENSE`, `${stage}/LICENSE`);
  fs.writeFileSync(`${stage}/ThirdPartyNotices.txt`, licencesOf(inputs.flat()));
  fs.writeFileSync(`${stage}/.vscodeignore`, "");
}

function pack(stage, output) {
  const options = ["--no-dependencies", "--allow-missing-repository", "--out", output];
  fs.mkdirSync(path.dirname(output), { recursive: true });
  execFileSync(`${here}/node_modules/.bin/vsce`, ["package", ...options], { cwd: stage });
}

const stage = fs.mkdtempSync(path.join(os.tmpdir(), "heddle-vsix-"));
try {
  await fill(stage);
  pack(stage, path.resolve(process.argv[2]));
} finally {
  fs.rmSync(stage, { recursive: true });
}
