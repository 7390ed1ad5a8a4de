import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { count } from '../../projections/count.js';
import { client } from '../browser/server.js';
import { mostEvents } from '../checker/copy.js';
import { keeper, onScreen, useKeeper, wentBackIn } from '../keeper/keeping.js';
import type { Kept } from '../keeper/shelf.js';
import { Icon } from '../ui/icon.js';
import { useCurrent } from '../ui/use-latest.js';
import { formatMoment, formatNumber } from '../ui/wording.js';
import { SaveEvidence } from './saving.js';
import { Versions } from './versions.js';

type Alarm = NonNullable<Kept['alarm']>;

const headlines: Readonly<Record<Alarm, string>> = {
  rewritten: 'This game’s history was rewritten',
  cut: 'This game’s history was cut short',
  gone: 'This game is gone',
};

/** The home page checks this many of the latest games, because one that is gone is in no list to be opened from. */
const checkedAtHome = { games: 10, longest: 1000 };

/** Checks the game on the screen, or else the one at this address, against its receipt, and tells of anything that is wrong. */
export function Alarms({ path }: { readonly path: string }): VNode {
  const [, place, id] = path.split('/');
  const game = useCurrent(onScreen) ?? (place === 'games' ? id : place === 'leagues' ? keptLeague(id) : undefined);
  const atHome = path === '/';
  const wentBack = useCurrent(wentBackIn);
  const { shelf, progress, keyChanged, saves } = useKeeper();
  useEffect(() => {
    client.publicKey().then(
      key => keeper.sawKey(key),
      // Every receipt shows the key again.
      () => undefined,
    );
  }, []);
  useEffect(() => {
    if (game) void keeper.check(game);
    for (const { receipt, league } of atHome ? shelf.newest().slice(0, checkedAtHome.games) : []) {
      if (!league && receipt.revision < checkedAtHome.longest && !progress.has(receipt.game))
        void keeper.check(receipt.game);
    }
  }, [game, atHome]);

  const kept = game ? shelf.get(game) : undefined;
  const state = game && progress.get(game);
  // A scorer's phone is scrolled down to the pad, where the next tap would put the lost balls beyond an import.
  const isAlarmed = kept?.alarm !== undefined;
  useEffect(() => {
    if (isAlarmed) scrollTo(0, 0);
  }, [isAlarmed]);
  const broken = atHome ? shelf.all().filter(({ alarm }) => alarm) : [];
  return (
    <div class="alarms">
      {keyChanged && place !== 'receipts' && (
        <Banner headline="This server’s key has changed">
          <p>It is not the key that this browser saw on its first visit, so this may be another server or store.</p>
          <ReceiptsLink />
        </Banner>
      )}
      {kept?.alarm && (
        <Banner headline={kept.league ? 'This league’s past was changed' : headlines[kept.alarm]}>
          {kept.alarm === 'cut' && !kept.league && hasHistory(kept) && (
            <p class="hold-play">Save the evidence before anyone plays on.</p>
          )}
          {kept.departures?.map(departure => (
            <Versions key={departure.game} subject={kept.receipt.game} departure={departure} />
          ))}
          {Boolean(kept.untold) && <p>The same goes for {count(kept.untold ?? 0, 'more game')}.</p>}
          <p class="small">
            The server signed your version by {formatMoment(kept.at)}. An honest correction never causes this.{' '}
            {remedyFor(kept)}
          </p>
          <div class="row">
            <SaveEvidence game={kept.receipt.game} />
            <ReceiptsLink />
          </div>
        </Banner>
      )}
      {game && game === wentBack && !kept?.alarm && state !== 'checking' && (
        <p class="notice caution" role="status">
          The server went back to an earlier state of this game. This page shows the game as the server has it now.
        </p>
      )}
      {!kept?.alarm && typeof state === 'object' && (
        <p class="notice caution small">
          {kept ? 'This could not be checked against your receipt.' : 'You have no receipt for this.'} {state.failure}
        </p>
      )}
      {kept && !saves && (
        <p class="notice caution small">
          This browser refuses to store receipts. <a href="/receipts">Save them as a file</a> before you leave.
        </p>
      )}
      {broken.length > 0 && (
        <Banner
          headline={`${countKept(broken)} that you followed ${broken.length > 1 ? 'were' : 'was'} changed or removed`}
        >
          <ReceiptsLink />
        </Banner>
      )}
    </div>
  );
}

/** An import only appends, so it cannot bring back a version that the server's contradicts. */
function remedyFor(kept: Kept): string {
  if (!hasHistory(kept))
    return 'Restoring an older backup does. This browser has the signed scores but not the play, so its evidence proves the loss and cannot undo it.';
  return kept.departures?.some(({ how }) => how !== 'rewritten')
    ? 'Restoring an older backup does. Whoever runs the server can import your evidence to bring back what was lost, as long as nobody has played on.'
    : 'Playing on after an older backup was restored does. No import can undo that, so show your evidence to an official, who can correct the score.';
}

function hasHistory({ isAhead, receipt }: Kept): boolean {
  return !isAhead && receipt.revision < mostEvents;
}

/** A league that is gone has no page to say which stream it was. */
function keptLeague(name = ''): string | undefined {
  const isNamed = ({ league }: Kept): boolean => league !== undefined && encodeURIComponent(league) === name;
  return keeper.shelf.all().find(isNamed)?.receipt.game;
}

export function describeAlarm(kept: Kept, alarm: Alarm): string {
  const found = kept.departures?.map(({ summary }) => summary).join(' ') ?? `${headlines[alarm]}.`;
  return `${found} The server had signed your version by ${formatMoment(kept.at)}.`;
}

/** Such as "2 games and 1 league". */
export function countKept(all: readonly Kept[]): string {
  const leagues = all.filter(({ league }) => league).length;
  const games = all.length - leagues;
  return [games > 0 && count(games, 'game'), leagues > 0 && count(leagues, 'league')].filter(Boolean).join(' and ');
}

export function scoresOf({ receipt }: Kept): string {
  const scores = Object.entries(receipt.scores).map(([name, score]) => `${name} ${formatNumber(score)}`);
  return scores.join(', ') || 'no scores';
}

export function Banner(props: { readonly headline: string; readonly children: ComponentChildren }): VNode {
  return (
    <section class="alarm notice bad" role="alert">
      <Icon name="alert" />
      <div class="stack tight">
        <h2>{props.headline}</h2>
        {props.children}
      </div>
    </section>
  );
}

function ReceiptsLink(): VNode {
  return (
    <a class="button" href="/receipts">
      See your receipts
    </a>
  );
}
