import { setTimeout as sleep } from 'node:timers/promises';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';

// Node may end a thread at any moment: on `terminate`, and when the process exits. A native addon that is running then
// finds that its calls into Node fail. The SQLite driver is built without NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS, so it
// throws a C++ exception that nothing catches, and the whole process aborts. So a thread passes a gate into such code,
// and its owner shuts the gate, and waits for the thread to come out, before it is ended.

const key = 'scorebook.stop-gate';
/** Places in the memory that a thread and its owner share. Each holds 0 or 1. */
const [shut, inside] = [0, 1];
/** Only a thread that was killed in the gate, as by a lack of memory, would keep an exit waiting this long. */
const patienceMs = 60_000;

/** This thread's gate. The main thread has none. */
const own = getEnvironmentData(key) as Int32Array | undefined;

/** Runs native code that the thread must not be ended in. `work` is synchronous, and does not call this again. */
export function uninterrupted<Result>(work: () => Result): Result {
  if (!own) return work();
  const leave = (): void => {
    Atomics.store(own, inside, 0);
    if (Atomics.load(own, shut)) Atomics.notify(own, inside);
  };
  Atomics.store(own, inside, 1);
  if (Atomics.load(own, shut)) {
    leave();
    // A gate never opens again, so this waits until the thread is ended.
    Atomics.wait(own, shut, 1);
  }
  try {
    return work();
  } finally {
    leave();
  }
}

/** The owner's side of one thread's gate. */
export class StopGate {
  static readonly #inUse = new Set<StopGate>();
  readonly #flags = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));

  static readonly #shutAll = (): void => {
    for (const gate of StopGate.#inUse) Atomics.store(gate.#flags, shut, 1);
    for (const gate of StopGate.#inUse) Atomics.wait(gate.#flags, inside, 1, patienceMs);
  };

  /** Gives the gate to the thread that `start` makes. From then on the process shuts it before it exits. */
  handTo<Started>(start: () => Started): Started {
    setEnvironmentData(key, this.#flags);
    try {
      const started = start();
      if (StopGate.#inUse.size === 0) process.on('exit', StopGate.#shutAll);
      StopGate.#inUse.add(this);
      return started;
    } finally {
      // A thread that the program itself starts must not get this gate.
      setEnvironmentData(key, undefined);
    }
  }

  /** Resolves once the thread may be ended. */
  async shut(): Promise<void> {
    Atomics.store(this.#flags, shut, 1);
    while (StopGate.#inUse.has(this) && Atomics.load(this.#flags, inside)) await sleep(1);
  }

  /** For when the thread has ended. */
  release(): void {
    StopGate.#inUse.delete(this);
    if (StopGate.#inUse.size === 0) process.off('exit', StopGate.#shutAll);
  }
}
