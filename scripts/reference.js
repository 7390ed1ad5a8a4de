// Writes the pages of docs/reference, and the client's table of routes, from the built code. With --check it only names
// the files that are stale.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { clientRoutes } from './reference/client-routes.js';
import { commandsPage } from './reference/commands.js';
import { operationsPage } from './reference/operations.js';
import { terminalPage } from './reference/terminal.js';

/** Each page's function gives its blocks of Markdown, the title first. To add a page, list it here. */
const pages = {
  'docs/reference/commands.md': commandsPage,
  'docs/reference/operations.md': operationsPage,
  'docs/reference/terminal.md': terminalPage,
};

const notice = '<!-- Written by `npm run reference`. To change this page, change the code and run that. -->';

const files = { 'src/client/routes.ts': clientRoutes() };
for (const [path, blocksOf] of Object.entries(pages)) {
  const [title, ...blocks] = blocksOf();
  files[path] = [title, notice, ...blocks].join('\n\n');
}

for (const [path, unformatted] of Object.entries(files)) {
  const text = await format(unformatted, { ...(await resolveConfig(path)), filepath: path });
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
  if (!process.argv.includes('--check')) {
    writeFileSync(path, text);
  } else {
    console.error(`${path} is stale. Run "npm run reference".`);
    process.exitCode = 1;
  }
}
