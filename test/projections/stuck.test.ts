import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { JobThread } from '../../src/runtime/threads/job-thread.js';
import { openBookAndStore } from '../books.js';
import { scratchFolder } from '../scratch.js';

test('closing ends a thread that is caught in an endless loop, and fails its job', async () => {
  const script = pathToFileURL(join(scratchFolder(), 'endless.js'));
  writeFileSync(script, 'for (;;);');
  const { store } = await openBookAndStore();
  const thread = new JobThread({ script, config: {}, store, lends: {} }, { role: 'tables' });
  onTestFinished(() => thread.stop());
  const outcome = thread.run({}).catch(error => error);

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const closing = thread.close();
  await vi.runOnlyPendingTimersAsync();
  vi.useRealTimers();
  await closing;
  expect(await outcome).toMatchObject({ code: 'store.closed' });
});
