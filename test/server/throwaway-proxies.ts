import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from '../scratch.js';
import { freePort } from '../store/throwaway-postgres.js';
import { until } from './serving.js';

const installed = (name: string) =>
  [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'].map(folder => join(folder, name)).find(existsSync);

/** A configuration as the manual shows it. */
export function shown(language: string) {
  return new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'ms').exec(readFileSync('docs/guides/proxy.md', 'utf8'))![1]!;
}

export function replaced(text: string, changes: Record<string, string>) {
  return Object.entries(changes).reduce((soFar, [from, to]) => {
    expect(soFar).toContain(from);
    return soFar.replaceAll(from, to);
  }, text);
}

interface Place {
  folder: string;
  port: number;
  upstream: number;
}

/** Each writes its configuration, changing only addresses and files, and gives its arguments. */
export const proxies = {
  nginx: {
    program: installed('nginx'),
    async prepare({ folder, port, upstream }: Place, site = shown('nginx')) {
      const local = replaced(site, {
        'listen 80': `listen 127.0.0.1:${await freePort()}`,
        'listen 443': `listen 127.0.0.1:${port}`,
        ':7300': `:${upstream}`,
        '/etc/letsencrypt/live/club.example': folder,
      });
      const kinds = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
      const scratch = kinds.map(kind => `${kind}_temp_path ${folder}/${kind};`).join('\n');
      const main = `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}`;
      writeFileSync(join(folder, 'nginx.conf'), `${main}\nhttp { access_log off;\n${scratch}\n${local}}`);
      return ['-p', folder, '-e', 'stderr', '-c', 'nginx.conf'];
    },
  },
  Caddy: {
    program: installed('caddy'),
    async prepare({ folder, port, upstream }: Place, site = shown('caddyfile')) {
      const local = replaced(site, {
        'club.example {': `club.example:${port} {\nbind 127.0.0.1\ntls fullchain.pem privkey.pem`,
        ':7300': `:${upstream}`,
      });
      // So it contacts nothing.
      writeFileSync(join(folder, 'Caddyfile'), `{\nadmin off\nauto_https off\nocsp_stapling off\n}\n${local}`);
      return ['run', '--config', 'Caddyfile'];
    },
  },
};

/** Runs a proxy until the test ends, and gives the certificate that it has signed for itself. */
export async function startProxy(name: keyof typeof proxies, port: number, upstream: number, site?: string) {
  const proxy = proxies[name];
  const folder = scratchFolder();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem';
  const subject = '-subj /CN=club.example -addext subjectAltName=DNS:club.example';
  execFileSync('openssl', `${request} ${subject}`.split(' '), { cwd: folder, stdio: 'ignore' });

  const args = await proxy.prepare({ folder, port, upstream }, site);
  const child = spawn(proxy.program!, args, {
    cwd: folder,
    env: { HOME: folder },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  let said = '';
  child.stderr.on('data', (bytes: Buffer) => (said += bytes.toString()));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  await until(async () => {
    if (child.exitCode !== null) return;
    const probe = connect(port, '127.0.0.1');
    await once(probe, 'connect').finally(() => probe.destroy());
  });
  if (child.exitCode !== null) throw new Error(said);
  return readFileSync(join(folder, 'fullchain.pem'));
}
