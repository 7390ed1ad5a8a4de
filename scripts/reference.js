// Writes the pages of docs/reference that follow from the built code. With --check it only names those that are stale.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { commandsPage } from './reference/commands.js';
import { terminalPage } from './reference/terminal.js';

/** Each page's function gives its blocks of Markdown, the title first. To add a page, list it here. */
const pages = {
  'docs/reference/commands.md': commandsPage,
  'docs/reference/terminal.md': terminalPage,
};

const notice = '<!-- Written by `npm run reference`. To change this page, change the code and run that. -->';

for (const [path, blocksOf] of Object.entries(pages)) {
  const [title, ...blocks] = blocksOf();
  const text = await format([title, notice, ...blocks].join('\n\n'), {
    ...(await resolveConfig(path)),
    filepath: path,
  });
  if (!process.argv.includes('--check')) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    console.error(`${path} is stale. Run "npm run reference".`);
    process.exitCode = 1;
  }
}
