// Vite lists the licences of what the page bundles, but not of what only its workers do. This adds those.
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folders = new Set();

/** For the build of each worker. */
export const notePackages = () => ({
  name: 'note-packages',
  renderChunk(_, { moduleIds }) {
    for (const id of moduleIds) {
      const [folder] = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/')) ?? [];
      if (folder) folders.add(folder);
    }
  },
});

/** For the build of the page, which writes the list to `fileName`. */
export const addLicences = fileName => ({
  name: 'add-licences',
  writeBundle({ dir }) {
    const list = join(dir, fileName);
    const listed = readFileSync(list, 'utf8');
    for (const folder of [...folders].sort((a, b) => a.localeCompare(b))) {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const file = readdirSync(folder).find(each => /^licen[cs]e/i.test(each));
      const text = file ? `\n${readFileSync(join(folder, file), 'utf8').trim()}\n` : '';
      if (!listed.includes(`## ${name} - `)) appendFileSync(list, `\n## ${name} - ${version} (${license})\n${text}`);
    }
  },
});
