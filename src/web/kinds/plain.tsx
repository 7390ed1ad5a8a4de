import type { VNode } from 'preact';
import type { PlainView } from '../../projections/plain.js';
import { useOfficialToken } from '../browser/tokens.js';
import { Abandon } from '../game/abandon.js';
import { GameHeader } from '../game/game-header.js';
import { Outcome } from '../game/outcome.js';
import type { Presenter } from '../game/presenter.js';
import { useFollowed } from '../game/use-followed.js';
import { NextGame } from '../series/next-game.js';
import { capitalised, formatDay, formatNames, formatNumber } from '../ui/wording.js';

/** For a game that a user has defined. It names no winner, because the lowest score may be the best. */
export const plain: Presenter<PlainView> = {
  Page: PlainPage,
  Board: Scores,
  names: ({ scores }) => Object.keys(scores),
  particulars: ({ kind, league, createdAt }) => [capitalised(kind), league, formatDay(createdAt.slice(0, 10))],
  headline: ({ scores }) =>
    formatNames(Object.entries(scores).map(([name, score]) => `${name} scored ${formatNumber(score)}`)),
  icon: 'trophy',
  words: { game: 'game', untitled: 'Untitled game', tab: 'Scores', host: 'Host', disputers: 'The host' },
};

function PlainPage({ first }: { readonly first: PlainView }): VNode {
  const followed = useFollowed(first);
  const { view } = followed;
  const token = useOfficialToken(view.game);
  return (
    <div class="stack">
      <GameHeader {...followed} />
      <Scores view={view} />
      {view.status === 'over' && (
        <Outcome view={view}>
          <NextGame game={view.game} />
        </Outcome>
      )}
      <div>{token && <Abandon view={view} token={token} />}</div>
    </div>
  );
}

export function Scores({ view: { scores } }: { readonly view: Pick<PlainView, 'scores'> }): VNode {
  return (
    <ul class="plain-scores score-list screen" aria-label="Scores">
      {Object.entries(scores).map(([name, score]) => (
        <li key={name}>
          <span class="clipped">{name}</span> <strong>{formatNumber(score)}</strong>
        </li>
      ))}
    </ul>
  );
}
