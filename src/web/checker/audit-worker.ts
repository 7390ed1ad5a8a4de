// This must run before any schema is made.
import './no-eval.js';
import { messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import type { Order, Reply } from './in-worker.js';
import { tasks } from './tasks.js';

const reply: (message: Reply) => void = message => postMessage(message);

addEventListener('message', ({ data: { task, input } }: MessageEvent<Order>) => {
  const run = tasks[task] as (input: unknown, onProgress: (share: number) => void) => Promise<unknown>;
  let percent = 0;
  function onProgress(share: number): void {
    if (Math.floor(share * 100) <= percent) return;
    percent = Math.floor(share * 100);
    reply({ progress: Math.min(share, 1) });
  }
  run(input, onProgress).then(
    result => reply({ result }),
    (error: unknown) =>
      reply({ failure: messageOf(error), code: error instanceof ScorebookError ? error.code : undefined }),
  );
});
