import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { combineLatest, map, switchMap, timer, type Observable } from 'rxjs';
import type { GameSummary } from '../../projections/game-summary.js';
import { address, amendAddress } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { isLeftUnfinished } from '../game/status-badge.js';
import { presenters } from '../kinds/kinds.js';
import { Button } from '../ui/button.js';
import { Segments } from '../ui/segments.js';
import { Blank, Loading, Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { useCurrent } from '../ui/use-latest.js';
import { useLive, type Following } from '../ui/use-live.js';
import { capitalised, formatNumber } from '../ui/wording.js';
import { GameRow } from './game-row.js';
import { withIsoDay } from './printed-days.js';

const pageSize = 10;
/** The server's limit for a live list. */
const mostGames = 1000;
const typingMs = 150;

const kinds = [[undefined, 'All'] as const, ...Object.keys(presenters).map(kind => [kind, capitalised(kind)] as const)];

interface Listed {
  readonly games: readonly GameSummary[];
  readonly more: boolean;
  readonly filtered: boolean;
}

const groups = ['Unreadable', 'Under way', 'Past', 'Left unfinished'] as const;

function groupOf({ status, date }: GameSummary): (typeof groups)[number] {
  if (status === 'unreadable') return 'Unreadable';
  if (status === 'over' || status === 'abandoned') return 'Past';
  return isLeftUnfinished(date) ? 'Left unfinished' : 'Under way';
}

/** Two lists, so that games under way are shown however many newer ones have ended. */
function watch(words: string, kind: string | undefined, limit: number, following: Following): Observable<Listed> {
  const search = withIsoDay(words.trim()) || undefined;
  return combineLatest([false, true].map(ended => client.watchList({ search, kind, ended, limit }, following))).pipe(
    map(lists => ({
      // A game that has just ended may be in both for a moment.
      games: [...new Map(lists.flat().map(summary => [summary.game, summary])).values()],
      more: lists.some(list => list.length === limit),
      filtered: (search ?? kind) !== undefined,
    })),
  );
}

export function GameList(): VNode {
  // The filters are kept in the address, so that they are still there after going back.
  const query = new URLSearchParams(useCurrent(address).search);
  const [search, kind] = [query.get('search') ?? '', query.get('kind') ?? undefined];
  const set = (name: string, value: string | undefined): void => {
    if (value) query.set(name, value);
    else query.delete(name);
    amendAddress(`/?${query.toString()}`.replace(/\?$/, ''));
  };
  const [limit, setLimit] = useState(pageSize);
  const { value: listed, error } = useLive(
    following => timer(search ? typingMs : 0).pipe(switchMap(() => watch(search, kind, limit, following))),
    [search, kind, limit],
  );
  const games = listed?.games ?? [];
  const isEmpty = listed && games.length === 0;

  if (isEmpty && !listed.filtered) return <NoGames />;
  return (
    <section class="card stack" aria-label="Games">
      <div class="game-filters">
        <h2>Games</h2>
        <input
          type="search"
          aria-label="Search the games"
          placeholder="Search names, teams, dates"
          maxLength={100}
          value={search}
          onInput={event => set('search', event.currentTarget.value)}
        />
        <Segments<string | undefined>
          label="Kind of game"
          options={kinds}
          value={kind}
          onChange={chosen => set('kind', chosen)}
        />
      </div>
      <Problem error={error} />
      {!listed && !error && <Loading what="the games" />}
      <p class="unseen" role="status">
        {listed?.filtered && `${games.length} found`}
      </p>
      {isEmpty && <Blank icon="search" title="No game matches" />}
      {groups.map(title => (
        <Group key={title} title={title} games={games.filter(game => groupOf(game) === title)} />
      ))}
      {listed?.more && limit < mostGames && (
        <Button onClick={() => setLimit(Math.min(limit * 3, mostGames))}>Show more</Button>
      )}
      {listed?.more && limit === mostGames && (
        <p class="quiet small">These are the newest {formatNumber(mostGames)}. Search to find older games.</p>
      )}
    </section>
  );
}

function Group({ title, games }: { readonly title: string; readonly games: readonly GameSummary[] }): VNode | null {
  if (games.length === 0) return null;
  return (
    <div>
      <h3 class="eyebrow">{title}</h3>
      <ul class="game-rows">
        {games.map(summary => (
          <GameRow key={summary.game} {...summary} />
        ))}
      </ul>
    </div>
  );
}

function NoGames(): VNode {
  const { run, busy, error } = useAction();
  return (
    <section class="card" aria-label="Games">
      <Blank icon="pin" title="No games yet">
        <p>Start one above, or look around first with some example games.</p>
        <Button look="primary" disabled={busy} onClick={() => run(() => client.importExamples())}>
          Load the examples
        </Button>
        <Problem error={error} />
      </Blank>
    </section>
  );
}
