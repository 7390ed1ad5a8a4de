import type { VNode } from 'preact';
import type { GameSummary } from '../../projections/game-summary.js';
import { listedResult, teamsOf } from '../../projections/listed-players.js';
import { lineName } from '../../projections/series/round.js';
import { gamePath } from '../browser/navigation.js';
import { titleFrom } from '../game/presenter.js';
import { StatusBadges } from '../game/status-badge.js';
import { presenterOf } from '../kinds/kinds.js';
import { Icon } from '../ui/icon.js';
import { capitalised, formatDay, formatNumber } from '../ui/wording.js';

const mostScores = 4;

export function GameRow({
  game,
  kind,
  status,
  title,
  league,
  place,
  date,
  gameNumber,
  players,
  winners = [],
  openDisputes,
  problem,
}: GameSummary): VNode {
  const { icon, words } = presenterOf(kind);
  const names = players.map(lineName);
  const scores = players.slice(0, mostScores).map(player => listedResult(player, formatNumber));
  const result = winners.length > 1 ? `${winners.length} tied` : winners[0] && `${winners[0]} won`;
  const details = [
    result,
    problem ?? capitalised(kind),
    gameNumber !== undefined && `Game ${gameNumber}`,
    place,
    teamsOf(players).join(' v '),
    title !== null && names.join(', '),
    league,
    date && formatDay(date),
  ];
  return (
    <li>
      <a class="game-row" data-kind={kind} href={gamePath(game)}>
        <Icon name={problem ? 'alert' : icon} />
        <span class="game-row-title">
          <strong class="clipped">{titleFrom(title, names, problem ? 'Unreadable game' : words.untitled)}</strong>
          {(status !== 'over' || openDisputes > 0) && (
            <StatusBadges status={status} date={date} openDisputes={openDisputes} />
          )}
        </span>
        <span class="game-row-details quiet small clipped">{details.filter(Boolean).join(' · ')}</span>
        <span class="game-row-scores clipped">
          {status !== 'waiting' && scores.join(' · ') + (players.length > mostScores ? ' …' : '')}
        </span>
      </a>
    </li>
  );
}
