import { existsSync } from 'node:fs';
import { parentPort, Worker, type MessagePort, type WorkerOptions } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import { ScorebookError } from '../errors/scorebook-error.js';
import { StopGate } from './stop-gate.js';

/** What one thread lets another call. Arguments and results are copied, but large files are moved. */
export type Calls = Record<string, (...args: never[]) => unknown>;

interface ThreadOptions extends WorkerOptions {
  /** What the thread may call back. */
  readonly lent?: Calls;
  /** What the calls under way reject with when the thread dies. */
  readonly died: (cause: unknown) => Error;
}

interface Running {
  readonly worker: Worker;
  readonly gate: StopGate;
  readonly remote: BirpcReturn<Calls>;
  calls: number;
}

/** A worker thread that starts when it is called, also after it has died, and keeps the process alive only in a call. */
export class Thread<Offered extends Calls> {
  #running: Running | undefined;

  constructor(
    private readonly script: URL,
    private readonly options: ThreadOptions,
  ) {}

  /** A bundler leaves a thread's script behind, and the work must then be done in place. */
  static canRun(script: URL): boolean {
    return existsSync(script);
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  async call<Name extends keyof Offered & string>(
    name: Name,
    ...args: Parameters<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    const running = (this.#running ??= this.#start());
    if (running.calls++ === 0) running.worker.ref();
    try {
      return (await running.remote.$call(name as string, ...args)) as Awaited<ReturnType<Offered[Name]>>;
    } finally {
      // A thread that is being stopped keeps the process alive, for whoever awaits its end.
      if (--running.calls === 0 && this.#running === running) running.worker.unref();
    }
  }

  /** Ends the thread wherever it is, once any `uninterrupted` work is done. The calls under way reject with the reason. */
  async stop(reason?: Error): Promise<void> {
    const running = this.#running;
    if (!running) return;
    this.#end(running, reason);
    await running.gate.shut();
    await running.worker.terminate();
  }

  #start(): Running {
    const { lent = {}, died, ...options } = this.options;
    const gate = new StopGate();
    // The program's own flags, such as --input-type, may not suit this script.
    const worker = gate.handTo(() => new Worker(this.script, { execArgv: [], ...options }));
    worker.on('exit', () => gate.release());
    const running = { worker, gate, remote: connect<Calls>(worker, lent), calls: 0 };
    for (const event of ['error', 'exit']) worker.on(event, cause => this.#end(running, died(cause)));
    return running;
  }

  #end(running: Running, reason: Error | undefined): void {
    if (this.#running === running) this.#running = undefined;
    running.remote.$close(reason);
  }
}

/** A thread's own end: it answers these calls, and gets those that it was lent. */
export function offer<Lent extends Calls>(calls: Calls): BirpcReturn<Lent> {
  return connect<Lent>(parentPort as MessagePort, calls);
}

interface Message {
  /** A call's arguments, its result, and its error. */
  readonly a?: readonly unknown[];
  readonly r?: unknown;
  readonly e?: unknown;
  readonly code?: string;
  readonly questions?: ScorebookError['questions'];
}

function connect<Remote extends Calls>(port: Worker | MessagePort, calls: Calls): BirpcReturn<Remote> {
  return createBirpc<Remote>(calls, {
    post: (message: Message) => port.postMessage(message, movable(message)),
    on: receive => port.on('message', receive),
    timeout: -1,
    // Copying an error would lose its class and its code.
    serialize: ({ e, ...message }: Message) =>
      e instanceof ScorebookError
        ? { ...message, e: e.message, code: e.code, questions: e.questions }
        : { ...message, e },
    deserialize: (message: Message) =>
      message.code
        ? { ...message, e: new ScorebookError(message.code, String(message.e), { questions: message.questions }) }
        : message,
  });
}

const leastToMove = 65_536;

/** The large files among a call's arguments or in its result, or in a field of those. */
function movable({ a = [], r }: Message): ArrayBuffer[] {
  const files: ArrayBuffer[] = [];
  const look = (value: unknown, depthLeft: number): void => {
    if (value instanceof Uint8Array) {
      if (value.length >= leastToMove && value.length === value.buffer.byteLength)
        files.push(value.buffer as ArrayBuffer);
    } else if (depthLeft > 0 && (Array.isArray(value) || value?.constructor === Object)) {
      for (const part of Array.isArray(value) ? value : Object.values(value as object)) look(part, depthLeft - 1);
    }
  };
  for (const value of [...a, r]) look(value, Array.isArray(value) ? 3 : 2);
  return files;
}
