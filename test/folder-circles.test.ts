import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from './scratch.js';

function check(files: Record<string, string>) {
  const root = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const { status, stderr } = spawnSync(process.execPath, ['scripts/folder-circles.js', root], { encoding: 'utf8' });
  return [status, stderr];
}

const layers = {
  'web/home/page.tsx': "import type { Name } from '../names.js';",
  'web/names.ts': "export * from './ui/text.js';",
  'web/ui/text.ts': "import './font.js';",
};

test('folders in layers pass', () => {
  expect(check(layers)).toEqual([0, '']);
});

test('a circle fails, also through types, a file beside the folders or a late import', () => {
  expect(check({ ...layers, 'web/ui/deep/link.ts': "await import('../../home/other.js');" })).toEqual([
    1,
    'web/home/ and web/ui/ import each other, through web/home/page.tsx, web/names.ts, web/ui/deep/link.ts.\n',
  ]);
});
