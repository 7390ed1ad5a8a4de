import { ScorebookError } from '../../errors.js';

/** Why a row makes no game. */
export interface Fault {
  readonly message: string;
  readonly frame?: number;
}

/** Turns a refusal into a value, so that it stops one row only. A refusal names its frame only in its sentence. */
export function attempt<Result>(read: () => Result, frame?: number): Result | Fault {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ScorebookError)) throw error;
    const named = /\bframe (\d+)/i.exec(error.message)?.[1];
    if (named) return { message: error.message, frame: frame ?? Number(named) };
    return frame ? { message: `Frame ${frame}: ${error.message}`, frame } : { message: error.message };
  }
}
