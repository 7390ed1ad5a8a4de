import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../scratch.js';
import { until } from '../server/serving.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** In a process group of its own, so that whatever it starts ends with the test too. */
function start(program: string, args: string[], options: SpawnOptions) {
  const child = spawn(program, args, { detached: true, ...options });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid!);
    await exited;
  });
  return child;
}

/** WebKitGTK's browser on a screen of its own, through the few WebDriver calls that the tests need. */
export async function openWebKit() {
  const home = scratchFolder();
  const screen = start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x1024x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [display] = await once(screen.stdout!, 'data');
  const port = await freePort();
  // Without a graphics card, drawing straight to the window takes a fraction of the time.
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${parseInt(display)}`,
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  };
  start('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore' });

  async function call(path: string, body?: object, method = body ? 'POST' : 'GET') {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path} ${JSON.stringify(body)}: ${value.error}. ${value.message}`);
    return value;
  }
  await until(() => call('/status'));
  const { sessionId } = await call('/session', { capabilities: {} });
  const session = (path: string, body?: object) => call(`/session/${sessionId}${path}`, body);
  onTestFinished(() => call(`/session/${sessionId}`, undefined, 'DELETE'));

  const run = (script: string, ...args: unknown[]) => session('/execute/sync', { script, args });
  const find = (xpath: string): Promise<Record<string, string>> =>
    until(() => session('/element', { using: 'xpath', value: xpath }));
  const on = async (xpath: string, action: string, body: object) =>
    session(`/element/${Object.values(await find(xpath))[0]}/${action}`, body);
  return {
    session,
    run,
    find,
    text: (): Promise<string> => run('return document.body.innerText'),
    click: (xpath: string) => until(() => on(xpath, 'click', {})),
    type: (xpath: string, text: string) => on(xpath, 'value', { text }),
    /** It asks for a touch, but WebKitGTK's driver delivers the pointer events of a mouse. */
    tap: async (xpath: string) => {
      const actions = [
        { type: 'pointerMove', origin: await find(xpath), x: 0, y: 0 },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ];
      await session('/actions', {
        actions: [{ type: 'pointer', id: 'thumb', parameters: { pointerType: 'touch' }, actions }],
      });
    },
  };
}
