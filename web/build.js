// Usage: node build.js FOLDER
// Writes the workbench as one page, FOLDER/workbench.html, with its script and styles inside.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const folder = resolve(process.argv[2]);

const { outputFiles, metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["src/workbench/main.tsx", "src/styles/workbench.css"],
  outdir: folder,
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  target: "es2022",
});

function output(extension) {
  return outputFiles.find((file) => file.path.endsWith(extension)).text;
}

// The page is handed on, and its libraries' licences ask to go with it.
function licences() {
  const packages = Object.keys(metafile.inputs).map(
    (path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0],
  );
  const byText = new Map();
  for (const name of new Set(packages.filter(Boolean))) {
    const file = readdirSync(join(here, name)).find((each) => /^licen[cs]e/i.test(each));
    const text = readFileSync(join(here, name, file), "utf8").trim();
    byText.set(text, [...(byText.get(text) ?? []), name.slice("node_modules/".length)]);
  }
  return [...byText]
    .map(([text, names]) => `${names.join(", ")}:\n${text}`)
    .join("\n\n")
    .replaceAll("--", "- -");
}

const script = output(".js").replaceAll("<!--", "\\x3c!--");
const parts = {
  SCRIPT: script,
  SCRIPT_HASH: createHash("sha256").update(script).digest("base64"),
  STYLE: output(".css"),
  LICENCES: licences(),
};
const page = readFileSync(join(here, "src/workbench/page.html"), "utf8");
mkdirSync(folder, { recursive: true });
writeFileSync(
  join(folder, "workbench.html"),
  page.replace(/@([A-Z_]+)@/g, (_, name) => parts[name]),
);
