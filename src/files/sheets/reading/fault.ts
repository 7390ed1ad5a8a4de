import { ScorebookError } from '../../../errors/scorebook-error.js';
import { FrameError } from '../../marks.js';

/** Why a row makes no game. */
export interface Fault {
  readonly message: string;
  readonly frame?: number;
  /** A cell holds something that is no mark, ball or score at all. */
  readonly illegible?: boolean;
}

/** Turns a refusal into a value, so that it stops one row only. `frame` is given when one frame's cells are read. */
export function attempt<Result>(read: () => Result, frame?: number): Result | Fault {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ScorebookError)) throw error;
    const { code, message } = error;
    if (error instanceof FrameError) return { message, frame: error.frame };
    const illegible = code === 'marks.unreadable' || code === 'sheet.bad-ball';
    if (frame === undefined) return { message, illegible };
    // A character that is no mark is placed only within its cell.
    return { message: code === 'marks.unreadable' ? `Frame ${frame}: ${message}` : message, frame, illegible };
  }
}
