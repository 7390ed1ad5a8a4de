import { ScorebookError } from '../../errors/scorebook-error.js';
import { isVerifier, startInlineWorker } from '../browser/inline-worker.js';
import type { tasks } from './tasks.js';

type Tasks = typeof tasks;

export interface Order {
  readonly task: keyof Tasks;
  readonly input: unknown;
}

export type Reply =
  | { readonly progress: number }
  | { readonly result: unknown }
  | { readonly failure: string; readonly code: string | undefined };

export interface Watching {
  /** Told the share of the work that is done, from 0 to 1. */
  readonly onProgress?: (share: number) => void;
  readonly signal?: AbortSignal;
}

/** Starting a worker takes longer than a bowling game's audit, so one is kept for the next task. */
let idle: Worker | undefined;

/** Runs one of `tasks.ts` in a worker that has nothing else to do, so that a long audit holds up nothing. */
export function inWorker<Task extends keyof Tasks>(
  task: Task,
  input: Parameters<Tasks[Task]>[0],
  { onProgress, signal }: Watching = {},
): Promise<Awaited<ReturnType<Tasks[Task]>>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = idle ?? startWorker();
    idle = undefined;
    const listening = new AbortController();
    const untilDone = { signal: listening.signal };
    function stop(reason: unknown): void {
      listening.abort();
      worker.terminate();
      reject(reason);
    }
    function hear({ data }: MessageEvent<Reply>): void {
      if ('progress' in data) return onProgress?.(data.progress);
      listening.abort();
      idle?.terminate();
      idle = worker;
      if ('result' in data) resolve(data.result as Awaited<ReturnType<Tasks[Task]>>);
      else reject(data.code ? new ScorebookError(data.code, data.failure) : new Error(data.failure));
    }
    signal?.addEventListener('abort', () => stop(signal.reason), untilDone);
    worker.addEventListener('error', () => stop(new Error('The page could not load its checker.')), untilDone);
    worker.addEventListener('message', hear, untilDone);
    worker.postMessage({ task, input } satisfies Order);
  });
}

function startWorker(): Worker {
  if (isVerifier) return startInlineWorker();
  return new Worker(new URL('audit-worker.ts', import.meta.url), { type: 'module' });
}
