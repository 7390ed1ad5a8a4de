import { messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import type { Order, Reply } from './in-worker.js';
import { tasks } from './tasks.js';

const reply: (message: Reply) => void = message => postMessage(message);

addEventListener('message', ({ data: { task, input } }: MessageEvent<Order>) => {
  const run = tasks[task] as (input: unknown, onProgress: (share: number) => void) => Promise<unknown>;
  run(input, progress => reply({ progress })).then(
    result => reply({ result }),
    (error: unknown) =>
      reply({ failure: messageOf(error), code: error instanceof ScorebookError ? error.code : undefined }),
  );
});
