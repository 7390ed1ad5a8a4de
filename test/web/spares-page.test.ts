import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished, test } from 'vitest';
import { launchServer } from '../e2e/server-process.js';
import { clientOf } from '../server/serving.js';
import { eventually, expectText, inChromium, visit } from './browser.js';

inChromium('the example page of spares', () => {
  test('follows a server on another origin, and shows a name as text', async () => {
    const site = spawn(process.execPath, ['examples/spares/serve-page.js', '0']);
    onTestFinished(() => void site.kill());
    const [origin] = await once(createInterface(site.stdout), 'line');
    const server = await launchServer({ flags: ['--plugin', 'examples/spares/dist/spares.js', '--cors', origin] });
    const page = await visit(`${origin}/?server=${server.url}`, { framed: server.url, tolerate: /ERR_|status of 503/ });
    await expectText(page.getByRole('status'), 'Nobody has shot at a spare yet.');

    const [client, bowler] = [clientOf(server.url), '<img src=x onerror=alert(1)>'];
    const { game, token } = await client.create({ type: 'StartBowling', bowlers: [bowler] });
    const cells = () => page.locator('caption, td').allInnerTexts();
    for (const standing of [[7, 10], []]) await client.send(game, { type: 'RollBall', standing }, { token });
    await eventually(cells).toEqual([bowler, '7-10, split', '1 of 1', '100%', 'All', '1 of 1', '100%']);

    const correction = { bowler, frame: 1, balls: [{ standing: [10] }, 0], by: 'Kim', reason: 'Wrong lane' };
    await client.send(game, { type: 'CorrectFrame', ...correction }, { token });
    await eventually(cells).toEqual([bowler, '10', '0 of 1', '0%', 'All', '0 of 1', '0%']);

    await server.stop();
    await expectText(page.getByRole('status'), 'Trying again');
  });
});
