// Runs `heddle lsp`. Its diagnostics and code actions go to VS Code, and its boards to the store.
import * as vscode from "vscode";
import {
  LanguageClient,
  type LanguageClientOptions,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import type { Board } from "@web/model/board";
import { findHeddle } from "./executable";
import type { Store } from "./store";

// VS Code has no Fortran of its own, and its extensions name it variously.
export const sourceFiles = [
  ...["c", "cpp", "cilk"].map((language) => ({ scheme: "file", language })),
  { scheme: "file", pattern: "**/*.{f,F,for,FOR,f77,F77,f90,F90,f95,F95,f03,F03,f08,F08}" },
];

interface StatusNews {
  root: string;
  uri: string;
  state: string;
}

// The extension draws figures, hovers and progress itself, so the server's would repeat them.
const options: LanguageClientOptions = {
  documentSelector: [...sourceFiles, { scheme: "file", pattern: "**/heddle{,.local}.yaml" }],
  initializationOptions: { board: true, messages: false, inlayHints: false, codeLenses: false },
  revealOutputChannelOn: RevealOutputChannelOn.Never,
  middleware: { provideHover: () => null, handleWorkDoneProgress: () => undefined },
};

export class Server {
  readonly log = vscode.window.createOutputChannel("Heddle");
  private client: LanguageClient | undefined;
  private turn = Promise.resolve();

  constructor(private readonly store: Store) {}

  /** Restarts wait for each other, so that there are never two servers. */
  restart(): Promise<void> {
    return (this.turn = this.turn.then(() => this.stop()).then(() => this.start()));
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // It refuses if the server has died already.
    await client?.dispose().catch(() => undefined);
  }

  async execute(command: string, ...given: string[]): Promise<void> {
    await this.client?.sendRequest("workspace/executeCommand", { command, arguments: given });
  }

  private async start(): Promise<void> {
    const command = findHeddle();
    if (!command)
      return this.store.setServer(vscode.workspace.isTrusted ? "missing" : "restricted");
    const isLocal = vscode.workspace.getConfiguration("heddle").get<boolean>("local");
    const run = { command, args: isLocal ? ["lsp", "--local"] : ["lsp"] };
    const client = new LanguageClient("heddle", "Heddle", run, {
      ...options,
      outputChannel: this.log,
    });
    this.client = client;
    this.listen(client);
    await client.start().catch(() => this.store.setServer("stopped"));
  }

  private listen(client: LanguageClient): void {
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.store.setServer("running");
      else if (newState === State.Stopped && client === this.client)
        this.store.setServer("stopped");
      else this.store.setServer("starting");
    });
    client.onNotification("heddle/status", ({ root, uri, state }: StatusNews) => {
      if (state === "closed") this.store.removeProject(root);
      else this.store.setProject(root, vscode.Uri.parse(uri), state !== "untrusted");
    });
    client.onNotification("heddle/board", (news: { root: string; changes: Board }) =>
      this.store.changeBoard(news.root, news.changes),
    );
  }
}
