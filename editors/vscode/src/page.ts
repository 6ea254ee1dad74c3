// The webview's HTML. It may load our one script and our one style sheet, and nothing else.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

export function loadPage(webview: vscode.Webview, extension: vscode.Uri): void {
  const folder = vscode.Uri.joinPath(extension, "dist");
  const address = (name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const nonce = randomUUID();
  webview.options = { enableScripts: true, localResourceRoots: [folder] };
  webview.html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; img-src data:">
<title>Heddle</title>
<link rel="stylesheet" nonce="${nonce}" href="${address("webview.css")}">
<script defer nonce="${nonce}" src="${address("webview.js")}"></script>
</head>
<body></body>
</html>`;
}
