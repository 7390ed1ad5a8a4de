import { evolveDisputes } from '../disputes.js';
import type { Recorded, RecordedCommand } from '../history.js';
import { changedMatch, changedPlayer } from './changed.js';
import { isInput } from './commands.js';
import { afterInput } from './conduct.js';
import type { Exit, Remover, TetrisEvent } from './events.js';
import { evolvePlayer } from './evolve-player.js';
import { living, newMatch, newPlayer, playerNamed, type Match, type Player } from './match.js';
import { rulingsAfter } from './rulings.js';
import { withContest } from './settings.js';
import { versions } from './versions.js';

/** An event that was only just decided has neither of these. */
type Folded = TetrisEvent & Partial<Pick<Recorded, 'at' | 'command'>>;

export function evolve(match: Match, event: Folded): Match {
  return applyEvent(event.command ? countInput(match, event.command) : match, event);
}

/** Only the recorded command shows how far an input was dated back. Where the clock does not trail, that has no effect. */
function countInput(match: Match, { body, time: arrived = 0 }: RecordedCommand): Match {
  if (match.rules.trailMs === 0 || !isInput(body)) return match;
  const earlierMs = arrived - (body.time ?? arrived);
  return change(match, { player: body.player, time: match.time }, player =>
    changedPlayer(player, { conduct: afterInput(player.conduct, earlierMs) }),
  );
}

function applyEvent(match: Match, event: Folded): Match {
  switch (event.type) {
    case 'MatchHosted': {
      const { rulesVersion, ...settings } = event.data;
      return newMatch(withContest(settings, settings), rulesVersion === 1 ? versions[1] : match.version);
    }
    case 'PlayerJoined': {
      const { player, seat } = event.data;
      const players = [...match.players, newPlayer(match.settings, player, seat)].sort((a, b) => a.seat - b.seat);
      return { ...match, seatsGiven: Math.max(match.seatsGiven, seat), players };
    }
    case 'PlayerLeft':
      return match.status === 'waiting' ? freeSeat(match, event.data) : putOut(match, event.data, 'left');
    case 'PlayerToppedOut':
      return putOut(match, event.data, event.data.reason);
    case 'PlayerFinished':
      return putOut(match, event.data, 'finished');
    case 'MatchStarted': {
      const { time } = event.data;
      return {
        ...match,
        status: 'playing',
        time,
        beginsAt: time + match.settings.countdownMs,
        startedAt: event.at ?? null,
      };
    }
    case 'MatchPaused': {
      const { time, waitsFor = [], until } = event.data;
      const wait = until === undefined ? null : { players: waitsFor, until };
      const players = match.players.map(player =>
        player.out ? player : { ...player, conduct: { ...player.conduct, wasPaused: true } },
      );
      return { ...match, status: 'paused', players, time, wait };
    }
    case 'CountdownStarted':
      return { ...match, wait: { players: [], until: event.data.until } };
    case 'PlayerDisconnected': {
      const lostAt = event.data.since;
      const own = event.data.cause === 'server' ? 0 : 1;
      return change(match, event.data, player => ({
        ...player,
        connection: { lostAt, losses: player.connection.losses + own },
      }));
    }
    case 'PlayerReconnected':
      return change(match, event.data, player => ({ ...player, connection: { ...player.connection, lostAt: null } }));
    case 'MatchResumed':
      return { ...match, status: 'playing', time: event.data.time, wait: null };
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
    case 'MatchAwarded': {
      const rulings = rulingsAfter(match, event);
      const seatedByRuling = match.seatedByRuling || match.players.length === 0;
      const named = [rulings.round?.player, rulings.set?.player];
      const players = match.players.filter(({ name }) => !seatedByRuling || named.includes(name));
      return { ...match, rulings, seatedByRuling, players };
    }
    case 'MatchEnded': {
      const players = match.players.map(player => ({ ...player, falling: null }));
      const time = Math.max(match.time, event.data.time);
      return { ...match, status: 'over', ending: event.data.reason, players, time, wait: null };
    }
    case 'GameAbandoned':
      return { ...match, status: 'abandoned', abandonedFor: event.data.reason, wait: null };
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
  return changedMatch(match, players, Math.max(match.time, time));
}

type Leaving = WhoAndWhen & { readonly removedBy?: Remover };

/** An invited player who steps out of the lobby may come back. One who is removed, or declines, may not. */
function freeSeat(match: Match, { player: name, removedBy }: Leaving): Match {
  const mayReturn = !removedBy && playerNamed(match, name) !== undefined;
  const kept = match.kept.filter(each => mayReturn || each !== name);
  return { ...match, kept, players: match.players.filter(player => player.name !== name) };
}

function putOut(match: Match, leaving: Leaving, reason: Exit): Match {
  const { removedBy } = leaving;
  const out = { reason, order: match.players.length - living(match).length, ...(removedBy && { removedBy }) };
  return change(match, leaving, player => ({ ...player, time: leaving.time, falling: null, incoming: [], out }));
}
