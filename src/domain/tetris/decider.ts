import { refuse, type DecisionContext, type Decider, type Decision, type Pace, type Refusal } from '../decider.js';
import { decideDispute } from '../disputes.js';
import { award } from './award.js';
import { deal } from './chance.js';
import { beginIfDue, catchUp, due } from './clock.js';
import type { ClockCommand, Input, TetrisCommand } from './commands.js';
import { decideConnection } from './connections.js';
import type { TetrisEvent } from './events.js';
import { evolve } from './evolve.js';
import { applyInput } from './inputs.js';
import { host, join, leave, start } from './lobby.js';
import { isUnderWay, playerNamed, unhosted, type Match, type Player } from './match.js';
import { Play } from './play.js';
import { unknownPlayer, unlessStatus } from './refusals.js';
import { versions } from './versions.js';

type Rules = Decider<Match, TetrisCommand | ClockCommand, TetrisEvent>;

export const tetris: Rules = {
  initial: unhosted,
  decide,
  evolve,
  scores: ({ players }) => new Map(players.map(({ name, score }) => [name, score])),
  status: ({ status }) => status,
};

export const tetrisVersion1: Rules = { ...tetris, initial: { ...unhosted, version: versions[1] } };

export const tetrisPace: Required<Pace<Match, TetrisCommand | ClockCommand>> = {
  tick: { type: 'Tick' },
  due,
  followUp(match) {
    if (!isUnderWay(match)) return undefined;
    const short = match.players.find(player => needsStones(match, player));
    return short && { type: 'RequestStones', player: short.name };
  },
};

function decide(match: Match, command: TetrisCommand | ClockCommand, given: DecisionContext): Decision<TetrisEvent> {
  const hosted = match.settings.players > 0;
  if (hosted && command.type === 'HostMatch') return refuse('tetris.hosted', 'This match has already been hosted.');
  if (!hosted && command.type !== 'HostMatch') return refuse('tetris.not-hosted', 'A match begins with HostMatch.');

  const play = new Play(match, given);
  switch (command.type) {
    case 'HostMatch':
      return host(play, command) ?? play.events;
    case 'JoinMatch':
      return join(play, command.player) ?? play.events;
    case 'LeaveMatch':
      return leave(play, command.player) ?? play.events;
    case 'StartMatch':
      return start(play) ?? play.events;
    case 'PauseMatch':
      // The host may take over a wait, which then lasts until they resume.
      return (match.wait ? undefined : unlessStatus(match, 'playing')) ?? pause(play);
    case 'ResumeMatch':
      if (match.status === 'playing') return refuse('tetris.not-paused', 'The match is not paused.');
      return unlessStatus(match, 'paused') ?? [{ type: 'MatchResumed', data: { time: given.time } }];
    case 'RequestStones':
      return unlessStatus(match, 'playing', 'paused') ?? requestStones(play, command.player);
    case 'Tick':
      catchUp(play);
      return play.events;
    case 'ReportDisconnect':
    case 'ReportReconnect':
    case 'ReportRestart':
    case 'EndWait':
      decideConnection(play, command);
      return play.events;
    case 'AwardMatch':
      return award(play, command);
    case 'AbandonGame':
      if (match.status === 'abandoned') return refuse('tetris.abandoned', 'The match was already abandoned.');
      return [{ type: 'GameAbandoned', data: { reason: command.reason } }];
    case 'OpenDispute':
    case 'ResolveDispute': {
      if (command.type === 'OpenDispute' && command.frame !== undefined) {
        return refuse('tetris.no-frames', 'A Tetris match has no frames, so leave frame out of the dispute.');
      }
      const names = match.players.map(player => player.name);
      return decideDispute(match.disputes, command, names);
    }
    default:
      return steer(play, command);
  }
}

function pause(play: Play): Decision<TetrisEvent> {
  catchUp(play);
  if (isUnderWay(play.match)) play.record({ type: 'MatchPaused', data: { time: play.given.time } });
  return play.events;
}

function needsStones({ rules }: Match, { out, queue }: Player): boolean {
  return !out && queue.length < rules.reserve;
}

function requestStones(play: Play, name: string): Decision<TetrisEvent> {
  const player = playerNamed(play.match, name);
  if (!player) return unknownPlayer(play.match, name);
  if (!needsStones(play.match, player)) return [];
  deal(play);
  beginIfDue(play);
  return play.events;
}

function steer(play: Play, input: Input): Decision<TetrisEvent> {
  const { match } = play;
  const player = playerNamed(match, input.player);
  if (!player) return unknownPlayer(match, input.player);
  if (input.type === 'Hold' && !match.rules.hold) {
    return refuse('tetris.no-hold', `The ${match.settings.rules} rules have no hold.`);
  }
  if (cameTooLate(player, input)) return [];
  const refusal = unlessStatus(match, 'playing') ?? unlessInPlay(player);
  if (refusal) return refusal;

  catchUp(play);
  if (play.match.status === 'over') return play.events;
  // An input that does nothing leaves no trace. The gravity before it is then left to the clock.
  return applyInput(play, input, play.given.time) ? play.events : [];
}

function cameTooLate({ number, falling }: Player, { stone = Infinity }: Input): boolean {
  return falling ? stone < number : stone <= number;
}

function unlessInPlay({ name, out }: Player): Refusal | undefined {
  if (!out) return undefined;
  if (out.removedBy) return refuse('tetris.player-out', `${name} was removed by the ${out.removedBy}.`);
  const how = out.reason === 'left' ? 'left the match' : out.reason === 'finished' ? 'finished' : 'topped out';
  return refuse('tetris.player-out', `${name} has ${how}.`);
}
