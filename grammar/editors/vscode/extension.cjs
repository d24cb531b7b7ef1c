// Starts `structc lsp` for .struct files, and again when its settings change.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {import("vscode-languageclient/node").Executable} */
function serverCommand() {
  const settings = vscode.workspace.getConfiguration("structc");
  const target = settings.get("target", "");
  /** @type {string[]} */
  const folders = settings.get("includeFolders", []);
  return {
    command: settings.get("path", "structc"),
    args: [
      "lsp",
      ...(target ? [`--target=${target}`] : []),
      ...folders.flatMap((folder) => ["-I", folder]),
    ],
  };
}

/**
 * After a key or a folder is accepted, the list opens again for what follows it.
 * @param {vscode.TextDocument} document
 * @param {vscode.Position} position
 * @param {vscode.CompletionContext} context
 * @param {vscode.CancellationToken} token
 * @param {import("vscode-languageclient").ProvideCompletionItemsSignature} next
 * @returns {Promise<vscode.CompletionItem[] | vscode.CompletionList | null | undefined>}
 */
async function provideCompletionItem(document, position, context, token, next) {
  const answer = await next(document, position, context, token);
  for (const item of Array.isArray(answer) ? answer : []) {
    if (/[=:/] ?$/.test(String(item.insertText)))
      item.command = { command: "editor.action.triggerSuggest", title: "Suggest" };
  }
  return answer;
}

/** @returns {Promise<void>} */
async function deactivate() {
  if (client?.isRunning()) await client.dispose();
}

/**
 * @param {vscode.FileSystemWatcher} fileEvents
 * @returns {Promise<void>}
 */
async function restart(fileEvents) {
  await deactivate();
  const server = serverCommand();
  client = new LanguageClient("structc", server, {
    documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "struct" })),
    synchronize: { fileEvents },
    middleware: { provideCompletionItem },
  });
  await client.start().catch(() => {
    vscode.window.showErrorMessage(
      `Cannot run '${server.command} lsp'. Put structc on the PATH, or set structc.path.`,
    );
  });
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher(
    "**/*.{struct,nbt,schem,schematic,litematic,mcstructure,mts,vox}",
  );
  let started = restart(watcher);
  const listener = vscode.workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration("structc")) started = started.then(() => restart(watcher));
  });
  context.subscriptions.push(watcher, listener);
  return started;
}

module.exports = { activate, deactivate };
