import type { VNode } from 'preact';
import { messageOf } from '../../errors/scorebook-error.js';
import { client } from '../browser/server.js';
import { pathAsOf } from '../past/as-of.js';
import { NoSuchMoment } from '../past/no-such-moment.js';
import { PastTimeline } from '../past/past-timeline.js';
import { useMoments } from '../past/use-moments.js';
import { Loading } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import { formatInstant } from '../ui/wording.js';
import { useLeague } from './league.js';

export function LeagueTimeline({ asOf }: { readonly asOf: string | undefined }): VNode {
  const league = useLeague();
  const present = league.asOf === undefined ? league.table : undefined;
  const moments = useMoments(() => client.leagues.moments(league.name), league.name, present);
  return <PastTimeline asOf={asOf} moments={moments} />;
}

interface NotThenProps {
  readonly name: string;
  readonly asOf: string;
  readonly error: unknown;
}

/** Why a league cannot be shown at a time. The server would name its start in UTC, and not in the reader's time. */
export function NotThen({ name, asOf, error }: NotThenProps): VNode {
  const { value: moments, error: failure } = useLatest(() => client.leagues.moments(name), [name]);
  if (!moments && !failure) return <Loading what="the league" />;
  const start = moments?.[0];
  if (!start || asOf >= start.startedAt) return <NoSuchMoment problem={messageOf(error)} />;
  return (
    <NoSuchMoment
      problem={`This link asks for ${formatInstant(asOf)}, but ${name} began on ${formatInstant(start.startedAt)}.`}
    >
      <a class="button" href={pathAsOf(start.at)}>
        Go to its start
      </a>
    </NoSuchMoment>
  );
}
