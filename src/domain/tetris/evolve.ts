import { evolveDisputes } from '../disputes.js';
import type { Loss, TetrisEvent } from './events.js';
import { evolvePlayer } from './evolve-player.js';
import { living, newMatch, newPlayer, playerNamed, type Match, type Player } from './match.js';

export function evolve(match: Match, event: TetrisEvent): Match {
  switch (event.type) {
    case 'MatchHosted': {
      const { rulesVersion: _, ...settings } = event.data;
      return newMatch(settings);
    }
    case 'PlayerJoined': {
      const { player, seat } = event.data;
      return { ...match, seatsGiven: seat, players: [...match.players, newPlayer(match.settings, player, seat)] };
    }
    case 'PlayerLeft':
      if (match.status !== 'waiting') return putOut(match, event.data, 'left');
      return { ...match, players: match.players.filter(player => player.name !== event.data.player) };
    case 'PlayerToppedOut':
      return putOut(match, event.data, event.data.reason);
    case 'MatchStarted': {
      const { time } = event.data;
      return { ...match, status: 'playing', time, beginsAt: time + match.settings.countdownMs };
    }
    case 'MatchPaused':
      return { ...match, status: 'paused', time: event.data.time };
    case 'MatchResumed':
      return { ...match, status: 'playing', time: event.data.time };
    case 'StonesDealt': {
      const dealt = event.data.stones.join('');
      const players = match.players.map(player => (player.out ? player : { ...player, queue: player.queue + dealt }));
      return { ...match, players, stonesDealt: match.stonesDealt + dealt.length };
    }
    case 'GarbageSent': {
      const { to, rows, hole, time } = event.data;
      const target = playerNamed(match, to)?.seat ?? 0;
      const sent = change(match, event.data, sender => ({ ...sender, target }));
      return change(sent, { player: to, time }, hit => {
        // Players' times differ by up to the clock's trail, so the attack recorded last need not be the newest.
        return { ...hit, incoming: [...hit.incoming, { rows, hole, time }].sort((a, b) => a.time - b.time) };
      });
    }
    case 'MatchEnded': {
      const players = match.players.map(player => ({ ...player, falling: null }));
      const time = Math.max(match.time, event.data.time);
      return { ...match, status: 'over', ending: event.data.reason, players, time };
    }
    case 'GameAbandoned':
      return { ...match, status: 'abandoned', abandonedFor: event.data.reason };
    case 'DisputeOpened':
    case 'DisputeResolved':
      return { ...match, disputes: evolveDisputes(match.disputes, event) };
    default:
      return change(match, event.data, player => evolvePlayer(match.rules, player, event));
  }
}

interface WhoAndWhen {
  readonly player: string;
  readonly time: number;
}

function change(match: Match, { player: name, time }: WhoAndWhen, changed: (player: Player) => Player): Match {
  const players = match.players.map(player => (player.name === name ? changed(player) : player));
  return { ...match, players, time: Math.max(match.time, time) };
}

function putOut(match: Match, deed: WhoAndWhen, reason: Loss | 'left'): Match {
  const out = { reason, order: match.players.length - living(match).length };
  return change(match, deed, player => ({ ...player, time: deed.time, falling: null, incoming: [], out }));
}
