import { useState } from 'preact/hooks';
import type { Moment } from '../../projections/moments.js';
import { useLatest } from '../ui/use-latest.js';

export interface Moments {
  /** The oldest first. */
  readonly all: readonly Moment[] | undefined;
  readonly error: unknown;
  /** The live table, if there is one. It changes with every ball, so only `freshen` follows it. */
  readonly present: unknown;
  /** Asks again, if the present has changed or the last attempt failed. */
  readonly freshen: () => void;
}

export function useMoments(ask: () => Promise<readonly Moment[]>, subject: string, present: unknown): Moments {
  const [asked, setAsked] = useState({ present });
  const { value: all, error } = useLatest(ask, [subject, asked]);
  const freshen = (): void => {
    if (error !== undefined || (present !== undefined && present !== asked.present)) setAsked({ present });
  };
  return { all, error, present, freshen };
}
