import { isBattle, type Match, type Player } from './match.js';

/** From 1. Equals share a rank, and the ranks after them are skipped. */
export function rankOf(match: Match, player: Player): number {
  const bySurvival = match.rules.versus !== null && isBattle(match);
  const lasted = ({ out }: Player): number => (bySurvival && out ? out.order : match.players.length);
  const beats = (other: Player): boolean => (lasted(other) - lasted(player) || other.score - player.score) > 0;
  return 1 + match.players.filter(beats).length;
}

export function leaders(match: Match): string[] {
  return match.players.filter(player => rankOf(match, player) === 1).map(player => player.name);
}
