// Puts the extension's parts together.
import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { Gutter } from "./gutter";
import { hoverProvider } from "./hover";
import { showLenses } from "./lenses";
import { Lights } from "./lights";
import { offerCures } from "./notices";
import { PANEL_ID, PanelView } from "./panel";
import { Server, sourceFiles } from "./server";
import { shareThreshold } from "./settings";
import { showStatus } from "./status";
import { Store } from "./store";

let running: Server | undefined;

function restartWhenNeeded(server: Server): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (["heddle.path", "heddle.local"].some((name) => event.affectsConfiguration(name)))
        await server.restart();
    }),
  );
}

export function activate(context: vscode.ExtensionContext): void {
  const store = new Store();
  const server = (running = new Server(store));
  const lights = new Lights(store);
  const panel = new PanelView(context.extensionUri, store, server, lights);
  context.subscriptions.push(
    server.log,
    lights,
    new Gutter(store),
    shareThreshold(store),
    showStatus(store),
    showLenses(store),
    offerCures(store),
    registerCommands(store, server, panel),
    restartWhenNeeded(server),
    vscode.languages.registerHoverProvider(sourceFiles, hoverProvider(store)),
    vscode.window.onDidChangeActiveTextEditor(() => store.followEditor()),
    vscode.window.registerWebviewPanelSerializer(PANEL_ID, panel),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
