import { isRefusal, refuse, type Decision, type Refusal } from '../decider.js';
import { decideDispute } from '../disputes.js';
import { entryAt } from '../persistent-list.js';
import { catchUp } from './clock.js';
import type { AwardMatch } from './commands.js';
import type { TetrisEvent } from './events.js';
import { awaited, playerNamed, type Match } from './match.js';
import { end, type Play } from './play.js';
import { unknownPlayer, unlessStatus } from './refusals.js';
import type { Ruling } from './rulings.js';

/** Ends the match if it has not ended. No score changes. */
export function award(play: Play, { player, by, reason, set, dispute }: AwardMatch): Decision<TetrisEvent> {
  const refusal = unlessStatus(play.match, 'waiting', 'playing', 'paused', 'over') ?? unlessMayWin(play.match, player);
  if (refusal) return refusal;
  const settling = dispute === undefined ? [] : settle(play.match, dispute, { player, by, reason });
  if (isRefusal(settling)) return settling;

  catchUp(play);
  play.record({ type: 'MatchAwarded', data: { player, by, reason, ...(set && { set }) } });
  if (!playerNamed(play.match, player)) {
    play.record({ type: 'PlayerJoined', data: { player, seat: play.match.settings.invited.indexOf(player) + 1 } });
  }
  if (play.match.status !== 'over') end(play, 'awarded', play.given.time);
  return [...play.events, ...settling];
}

/** Only where nobody took a seat is the official's word taken that an invited player has come. */
function unlessMayWin(match: Match, player: string): Refusal | undefined {
  const { settings, players, status } = match;
  if (settings.players === 1 && settings.firstTo === null) {
    return refuse('tetris.no-opponent', 'A game for one player has no winner, so it cannot be awarded.');
  }
  if (playerNamed(match, player)) return undefined;
  if (!awaited(match).includes(player)) return unknownPlayer(match, player);
  if (players.length === 0 || match.seatedByRuling) return undefined;
  const advice = status === 'waiting' ? 'Let them join first.' : 'Abandon it, and it counts for nobody.';
  return refuse('tetris.absent', `${player} has not come to this match, and so cannot win it. ${advice}`);
}

/** A complaint fails only if the match goes to the one whom somebody else complained of. */
function settle(match: Match, dispute: number, { player, by, reason }: Ruling): Decision<TetrisEvent> {
  const complaint = entryAt(match.disputes, dispute);
  const outcome = complaint?.against === player && complaint.by !== player ? 'rejected' : 'upheld';
  return decideDispute(match.disputes, { type: 'ResolveDispute', dispute, outcome, by, note: reason }, []);
}
