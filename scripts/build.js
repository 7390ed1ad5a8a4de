import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';

execFileSync('npx', ['tsc'], { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);
