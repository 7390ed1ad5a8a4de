import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { exhaustMap, filter, map, merge, scan, startWith, switchMap } from 'rxjs';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { FailedPage } from '../browser/failed-page.js';
import { handedOver, handoverChecked } from '../browser/handover.js';
import {
  heldLinks,
  insiderToken,
  pageToken,
  recentTokens,
  stopReadingWith,
  tokensOfGame,
  usualTokenLost,
} from '../browser/links.js';
import { subjectOf, useTitle, type PageSubject } from '../browser/navigation.js';
import { mayPass, untilAnswered } from '../browser/patience.js';
import { accessMode, client, isMirror, serverTrouble } from '../browser/server.js';
import { Blank, Loading } from '../ui/states.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';
import { checkLinks, looks, useHostLinkWatch } from './link-watch.js';

const mostRecent = 5;

interface Props {
  readonly url: URL;
  readonly children: ComponentChildren;
}

/** Shows a page to whoever may read it, and tells anyone else what they need. */
export function Door({ url, children }: Props): VNode {
  const mode = useCurrent(accessMode);
  const trouble = useCurrent(serverTrouble);
  const losses = useLatest(() => usualTokenLost.pipe(scan(count => count + 1, 0)), []).value ?? 0;
  const subject = subjectOf(url);
  useHostLinkWatch(subject.game);
  if (mode === undefined && trouble) return <FailedPage title="Waiting for the server" error={trouble} />;
  if (mode === undefined) return <Loading what="the page" />;
  // Receipts are the browser's own.
  if (mode !== 'private' || url.pathname === '/receipts') return <Opened key={losses}>{children}</Opened>;
  return (
    <PrivateDoor key={losses} subject={subject}>
      {children}
    </PrivateDoor>
  );
}

/** A new key opens its children's sockets afresh. */
function Opened({ children }: Pick<Props, 'children'>): VNode {
  return <>{children}</>;
}

function PrivateDoor({ subject, children }: Pick<Props, 'children'> & { readonly subject: PageSubject }): VNode {
  const place = subject.game ?? subject.league;
  const isInsider = useCurrent(heldLinks).some(({ role }) => role !== 'lane');
  const isInWithToken = useRef(false);
  const { value } = useLatest(
    () =>
      merge(handedOver, heldLinks).pipe(
        switchMap(() =>
          looks.pipe(
            filter(() => isInWithToken.current),
            startWith(undefined),
            exhaustMap(() => untilAnswered(() => findWayIn(subject))),
          ),
        ),
        map(way => ({ place, way })),
      ),
    [place, isInsider],
  );
  isInWithToken.current = value?.way?.token !== undefined;
  const isKnown = value && (value.place === place || (isInsider && value.way));
  if (!isKnown) return <Loading what="the page" />;
  if (!value.way) return <LinkNeeded subject={subject} />;
  return <Opened key={value.way.token}>{children}</Opened>;
}

/** Finds the token with which this page can be read. A member's or an official's goes with every request as it is. */
async function findWayIn(subject: PageSubject): Promise<{ readonly token?: string | undefined } | undefined> {
  await handoverChecked();
  await checkLinks(subject.game);
  if (insiderToken()) return {};

  const { game, league } = subject;
  const lanes = heldLinks.value.map(({ token }) => token);
  const held = game ? [...tokensOfGame(game), ...recentTokens.value, ...lanes] : league ? lanes : [];
  // Keeping to the token that works spares the open page a fresh start.
  for (const token of new Set([...held.filter(each => each === pageToken.value), ...held])) {
    if (!(await opens(subject, token))) {
      if (game && tokensOfGame(game).includes(token)) stopReadingWith(token);
      continue;
    }
    if (token !== pageToken.value) recentTokens.next([...new Set([token, ...recentTokens.value])].slice(0, mostRecent));
    pageToken.next(token);
    return { token };
  }
  pageToken.next(undefined);
  // A program that the server is part of may know them by a sign-in of its own.
  return (await opens(subject, undefined)) ? {} : undefined;
}

async function opens({ game, league, week, team }: PageSubject, token: string | undefined): Promise<boolean> {
  try {
    if (game) await client.find(game, { token });
    else if (league) await client.league(league, { week, team, token });
    else await client.leagues.list({ token });
    return true;
  } catch (error) {
    if (mayPass(error)) throw error;
    // Any other refusal is for the page itself to tell of.
    return !(error instanceof ScorebookError && error.code.startsWith('access.'));
  }
}

function LinkNeeded({ subject: { game, league } }: { readonly subject: PageSubject }): VNode {
  useTitle('This server is private');
  const other = game
    ? ', or a scorer’s, host’s or player’s link to this game'
    : league
      ? ', or one of this league’s lane links'
      : '';
  return (
    <Blank icon="key" heading="h1" title="This server is private">
      <p>
        To see this page you need a member’s or an official’s link{other}. Ask whoever runs this server for one, and
        open it in this browser.
      </p>
    </Blank>
  );
}

/** Shows the form that starts a game only to someone who may send it. */
export function ForStarters({ children }: Pick<Props, 'children'>): VNode {
  const links = useCurrent(heldLinks);
  const isLetIn = accessMode.value === 'open' || insiderToken() !== undefined;
  // A program that the server is part of may know them by a sign-in of its own.
  const { value: isSignedIn } = useLatest(async () => !isLetIn && client.access().then(() => true, mayPass), [links]);
  if (isMirror.value) {
    return (
      <Blank icon="key" title="This is a read-only copy">
        <p>Start the game on the server that it follows.</p>
      </Blank>
    );
  }
  if (isLetIn || isSignedIn) return <>{children}</>;
  if (isSignedIn === undefined) return <Loading what="the form" />;
  return (
    <Blank icon="key" title="You need a member’s link">
      <p>
        On this server anyone can watch, but only members and officials start games. Ask whoever runs it for a link, and
        open that in this browser.
      </p>
    </Blank>
  );
}
