import type { VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import { Door } from '../access/door.js';
import { GrantsPage } from '../access/grants-page.js';
import { FailedPage } from '../browser/failed-page.js';
import { address } from '../browser/navigation.js';
import { isMirror } from '../browser/server.js';
import { PlaceDisplay } from '../display/place-display.js';
import { FileDrop } from '../files/file-drop.js';
import { FilePage } from '../files/file-page.js';
import { HomePage } from '../home/home-page.js';
import { LeaguesPage } from '../league/leagues-page.js';
import { Alarms } from '../receipts/alarms.js';
import { ErasureNotice } from '../receipts/erasure.js';
import { ReceiptsPage } from '../receipts/receipts-page.js';
import { StandingsPage } from '../standings/standings-page.js';
import { FollowedRoundNotice } from '../tetris/round-notice.js';
import { useAwake } from '../ui/use-awake.js';
import { useCurrent } from '../ui/use-latest.js';
import { timesWentBack } from '../ui/went-back.js';
import { GamePage } from './game-page.js';
import { LeaguePage } from './league-page.js';
import { LinkNews } from './link-news.js';
import { Masthead } from './masthead.js';

export function App(): VNode {
  const url = useCurrent(address);
  const restarts = useCurrent(timesWentBack);
  const main = useRef<HTMLElement>(null);
  const opening = useRef(url);
  useAwake(url.pathname.endsWith('/display'));
  // As after loading a page, a keyboard or a screen reader starts at the top of the new one.
  useLayoutEffect(() => {
    if (url !== opening.current) main.current?.focus({ preventScroll: true });
  }, [url.pathname]);

  return (
    <>
      <Masthead path={url.pathname} />
      <main ref={main} tabIndex={-1}>
        <LinkNews />
        <Door url={url}>
          <MirrorNotice />
          <Alarms path={url.pathname} />
          <FollowedRoundNotice url={url} />
          <Page key={`${restarts} ${url.pathname.startsWith('/games/') ? url.pathname : ''}`} url={url} />
          <ErasureNotice path={url.pathname} />
        </Door>
      </main>
      <FileDrop />
    </>
  );
}

function MirrorNotice(): VNode | null {
  return useCurrent(isMirror) ? <p class="notice small">This is a read-only copy of another server.</p> : null;
}

function Page({ url }: { readonly url: URL }): VNode {
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  useLayoutEffect(() => (error ? reset : undefined), [url, error]);
  if (error) return <FailedPage title="This page cannot be shown" error={error} />;

  const [, place, game, tab] = url.pathname.split('/');
  const query = url.searchParams;
  if (place === 'games' && game) return <GamePage game={decodeURIComponent(game)} tab={tab} query={query} />;
  if (place === 'leagues' && game)
    return <LeaguePage key={game} name={decodeURIComponent(game)} tab={tab} query={query} />;
  if (place === 'leagues') return <LeaguesPage />;
  if (place === 'audit' || place === 'replay') return <FilePage tab={place} query={query} />;
  if (place === 'display') return <PlaceDisplay query={query} />;
  if (place === 'links') return <GrantsPage />;
  if (place === 'receipts') return <ReceiptsPage />;
  if (place === 'standings') return <StandingsPage query={query} />;
  if (url.pathname === '/') return <HomePage />;
  return <FailedPage title="There is no such page" error={new Error(`Nothing is at ${url.pathname}.`)} />;
}
