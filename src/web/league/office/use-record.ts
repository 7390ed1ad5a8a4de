import { useState } from 'preact/hooks';
import type { LeagueRecord } from '../../../client/index.js';
import { client } from '../../browser/server.js';
import { useLatest } from '../../ui/use-latest.js';
import { useLeague } from '../league.js';

const refreshMs = 10_000;

interface Followed {
  readonly record: LeagueRecord | undefined;
  readonly error: unknown;
  readonly refresh: () => void;
}

/** A protest moves no figure, so the live table does not tell of one, and the record is also asked for by the clock. */
export function useRecord(): Followed {
  const { name, table, asOf } = useLeague();
  const [asked, setAsked] = useState(0);
  const { value: record, error } = useLatest(
    () => client.leagues.record(name, { asOf }),
    [table, asked],
    asOf === undefined ? refreshMs : undefined,
  );
  return { record, error, refresh: () => setAsked(times => times + 1) };
}
