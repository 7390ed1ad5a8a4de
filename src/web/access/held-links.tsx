import type { VNode } from 'preact';
import { linkNews } from '../browser/handover.js';
import { forget, heldLinks, hostLink, type HeldLink } from '../browser/links.js';
import { address, leaguePath, subjectOf } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { hostToken, signInToken } from '../browser/tokens.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';
import { capitalised } from '../ui/wording.js';
import { Confirmed } from './confirmed.js';
import { titleOf } from './link-watch.js';

const rights: Readonly<Record<HeldLink['role'], string>> = {
  operator: 'Runs every game and league, and gives out links.',
  secretary: 'Runs its league, and gives out its links.',
  member: 'Reads everything, and starts games.',
  lane: 'Scores that match.',
  host: 'Changes this game and its series.',
};

/** The links that this browser holds, with that of the game on the screen. */
export function HeldLinks({ onLeave }: { readonly onLeave: () => void }): VNode {
  const { game = '' } = subjectOf(address.value);
  useCurrent(hostToken(game));
  const links = [...useCurrent(heldLinks), ...hostLink(game)];
  const isSecretary = links.some(({ role }) => role === 'secretary');
  const leagues = useLatest(async () => (isSecretary ? client.leagues.list() : []), [isSecretary]).value;
  if (links.length === 0) return <p>This browser holds no link. To get one, open it here or scan its code.</p>;
  return (
    <ul class="grants" aria-label="Links in this browser">
      {links.map(link => {
        const league = leagues?.find(({ stream }) => stream === link.stream)?.name;
        const title = titleOf(link) + (league && link.role === 'secretary' ? ` for ${league}` : '');
        const office =
          link.role === 'secretary' ? league && leaguePath(league, 'links') : link.role === 'operator' && '/links';
        return (
          <li key={link.token}>
            <div>
              <strong>{capitalised(title)}</strong>
              <p class="quiet small">
                {rights[link.role]}{' '}
                {office && (
                  <a href={office} onClick={onLeave}>
                    Make and revoke links
                  </a>
                )}
              </p>
            </div>
            {link.token !== signInToken && (
              <Confirmed action="Forget" what={`the ${title}`} onConfirm={() => forgetWhole(link)}>
                <p>
                  To use it here again, you must open it again.{' '}
                  {link.role !== 'host' && 'This browser also gives up the games that it started with it. '}It goes on
                  working for anyone else who has it.
                </p>
              </Confirmed>
            )}
          </li>
        );
      })}
    </ul>
  );
}

async function forgetWhole(link: HeldLink): Promise<void> {
  // The token of an earlier game of the series would bring this one back.
  const links = link.game ? (await client.series(link.game)).games.flatMap(hostLink) : [link];
  for (const each of links) forget(each);
  linkNews.next(null);
}
