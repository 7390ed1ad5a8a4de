import type { VNode } from 'preact';
import { BehaviorSubject } from 'rxjs';
import { hasCode } from '../../errors/scorebook-error.js';
import { Confirmed } from '../access/confirmed.js';
import { linkNews } from '../browser/handover.js';
import { forget, hostLink } from '../browser/links.js';
import { client } from '../browser/server.js';
import { hostToken, operatorToken } from '../browser/tokens.js';
import { useSeries } from '../series/context.js';

/** The game whose new link is on show. On a private server its page starts afresh, and must show the link again. */
export const justReplaced = new BehaviorSubject<string | undefined>(undefined);

/** Ends the scorer's or host's link of a series, and keeps the new one. */
export function ReplaceLink({ game }: { readonly game: string }): VNode {
  const games = useSeries()?.games ?? [game];
  const replace = async (): Promise<void> => {
    const old = games.flatMap(hostLink);
    const token = operatorToken.value ?? hostToken(game).value ?? undefined;
    const fresh = await client.grants.replace(game, { token }).catch((error: unknown) => {
      if (!hasCode(error, 'access.forbidden')) throw error;
      throw new Error('This link came from a lane link. Ask the league’s secretary to revoke that.');
    });
    justReplaced.next(game);
    hostToken(game).next(fresh);
    for (const link of old) forget(link);
    linkNews.next(null);
  };
  return (
    <Confirmed action="Replace the link" onConfirm={replace}>
      <p>
        The old link stops working at once, for this game and the rest of its series. This browser keeps the new one,
        and every other phone must scan that. This cannot be undone.
      </p>
    </Confirmed>
  );
}
