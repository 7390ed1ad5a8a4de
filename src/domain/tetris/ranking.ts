import { isBattle, type Match, type Player } from './match.js';

/** From 1. Equals share a rank, and the ranks after them are skipped. */
export function rankOf(match: Match, player: Player): number {
  const own = sortKeyOf(match, player);
  const beats = (other: Player): boolean => {
    const leads = sortKeyOf(match, other).map((value, nth) => value - (own[nth] ?? 0));
    return (leads.find(lead => lead !== 0) ?? 0) > 0;
  };
  return 1 + match.players.filter(beats).length;
}

export function leaders(match: Match): string[] {
  return match.players.filter(player => rankOf(match, player) === 1).map(player => player.name);
}

/** The numbers that rank a player. They are compared in order, and higher is better. */
function sortKeyOf(match: Match, { name, out, time, lines, score }: Player): number[] {
  const { version, rules, settings, players } = match;
  if (match.rulings.round?.player === name) return [2];
  if (out?.reason === 'left' && version.leaversRankLast) return [-1, out.order];
  if (out?.reason === 'finished') return [1, -time];
  if (settings.lineGoal !== null) return [0, lines, score];
  const bySurvival = isBattle(match) && (rules.versus !== null || version.survivorWinsClassic);
  return [0, bySurvival && out ? out.order : players.length, score];
}
