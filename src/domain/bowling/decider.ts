import { isRefusal, refuse, type Decider, type Decision, type Refusal } from '../decider.js';
import { decideDispute } from '../disputes.js';
import type { BowlingCommand, CorrectFrame, RecordFrame, RecordTotal, ReinstateGame, RollBall } from './commands.js';
import type { BowlingEvent } from './events.js';
import { ballsOf, frameInPlay, isUnfinished, lastFrame, type Frame } from './frame.js';
import { roll, rollFrame, unfinished } from './legality.js';
import { admit, amendGame, replace, start, unattended, withdraw } from './line-up.js';
import { isUnattended, lineScore, type Line } from './line.js';
import { perfectScore } from './scoring.js';
import { pick } from './settings.js';
import { evolve, initial, namedLine, statusOf, turnOf, type BowlingState, type Turn } from './state.js';
import { checkTie, frameChanged, holds } from './tied-ball.js';

export const bowling = {
  initial,
  decide,
  evolve,
  scores: ({ lines, settings }) => new Map(lines.map(line => [line.name, lineScore(line, settings)])),
  status: statusOf,
} satisfies Decider<BowlingState, BowlingCommand, BowlingEvent>;

function decide(state: BowlingState, command: BowlingCommand): Decision<BowlingEvent> {
  const { lines } = state;
  if (command.type === 'StartBowling') {
    return lines.length === 0 ? start(command) : refuse('bowling.already-started', 'This game has already started.');
  }
  if (lines.length === 0) return refuse('bowling.not-started', 'This game has not started: send StartBowling first.');
  if (command.type === 'OpenDispute' || command.type === 'ResolveDispute') {
    return decideDispute(
      state.disputes,
      command,
      lines.map(line => line.name),
    );
  }
  if (command.type === 'AmendGame') return amendGame(state, command);
  if (command.type === 'ReinstateGame') return reinstate(state, command);
  if (state.abandoned) return refuse('bowling.abandoned', 'This game was abandoned, so its score cannot change.');

  switch (command.type) {
    case 'RollBall':
      return rollBall(state, command);
    case 'RecordFrame':
      return recordFrame(state, command);
    case 'RecordTotal':
      return recordTotal(state, command);
    case 'CorrectFrame':
      return correctFrame(state, command);
    case 'WithdrawBowler':
      return withdraw(state, command);
    case 'AdmitBowler':
      return admit(state, command);
    case 'ReplaceBowler':
      return replace(state, command);
    case 'AbandonGame':
      return [{ type: 'GameAbandoned', data: { reason: command.reason } }];
  }
}

function reinstate({ abandoned }: BowlingState, { by, reason }: ReinstateGame): Decision<BowlingEvent> {
  if (!abandoned) return refuse('bowling.not-abandoned', 'This game is not abandoned, so it cannot be reinstated.');
  return [{ type: 'GameReinstated', data: { by, reason } }];
}

function rollBall(state: BowlingState, command: RollBall): Decision<BowlingEvent> {
  const turn = checkTie(state, command) ?? turnFor(state, command.bowler);
  if (isRefusal(turn)) return turn;
  const frame = roll(turn.frame, command, state.settings);
  return isRefusal(frame) ? frame : ballsRolled(turn.line, frame).slice(-1);
}

function recordFrame(state: BowlingState, command: RecordFrame): Decision<BowlingEvent> {
  const turn = turnFor(state, command.bowler);
  if (isRefusal(turn)) return turn;
  const { number, deliveries } = turn.frame;
  if (deliveries.length > 0) {
    return refuse(
      'bowling.frame-begun',
      `${turn.line.name} has begun frame ${number}. Roll its next ball, or correct it.`,
    );
  }
  const frame = rollFrame(command.balls, number, state.settings);
  if (isRefusal(frame)) return frame;
  return isUnfinished(frame) ? unfinished(frame) : ballsRolled(turn.line, frame);
}

function ballsRolled({ name }: Line, frame: Frame): BowlingEvent[] {
  return ballsOf(frame).map(ball => ({ type: 'BallRolled', data: { bowler: name, frame: frame.number, ...ball } }));
}

function recordTotal(state: BowlingState, command: RecordTotal): Decision<BowlingEvent> {
  const { bowler, total, reason } = command;
  const line = namedLine(state, bowler);
  if (isRefusal(line)) return line;
  if (line.written && reason === undefined) {
    const message = `A total of ${line.written.total} is already recorded for ${bowler}. Give a reason to replace it.`;
    return refuse('bowling.total-recorded', message);
  }
  if ((line.frames.length === 0 || line.withdrawn) && total > perfectScore) {
    const why = line.withdrawn ? 'has left' : 'has no balls';
    const message = `${bowler} ${why}, so ${total} would be the score, and no game scores over ${perfectScore}.`;
    return refuse('bowling.impossible-total', message);
  }
  return [{ type: 'TotalRecorded', data: { bowler, total, ...pick(command, ['totals', 'reason', 'by']) } }];
}

function correctFrame(state: BowlingState, command: CorrectFrame): Decision<BowlingEvent> {
  const { bowler, frame: number, reason, by } = command;
  const line = namedLine(state, bowler);
  if (isRefusal(line)) return line;
  const was = line.frames[number - 1];
  if (command.was && !holds(was ?? [], command.was, number, state.settings)) {
    return frameChanged(line, number, state.settings);
  }
  if (!was) return refuse('bowling.frame-not-begun', `${bowler} has no ball in frame ${number} to correct.`);

  const frame = rollFrame(command.balls, number, state.settings);
  if (isRefusal(frame)) return frame;
  if (isUnfinished(frame) && number < line.frames.length) {
    return refuse('bowling.unfinished-frame', `${bowler} has bowled on, so frame ${number} cannot be left unfinished.`);
  }
  return [{ type: 'FrameCorrected', data: { bowler, frame: number, was, balls: ballsOf(frame), reason, by } }];
}

/** Naming a bowler bowls out of turn, and also adds balls to a line that has only a total. */
function turnFor(state: BowlingState, bowler: string | undefined): Turn | Refusal {
  if (bowler === undefined) {
    return turnOf(state) ?? refuse('bowling.game-over', `The game is over: no ball can follow frame ${lastFrame}.`);
  }
  const line = namedLine(state, bowler);
  if (isRefusal(line)) return line;
  if (isUnattended(line)) return unattended(line, 'Admit or replace the bowler before a ball is rolled.');
  const frame = frameInPlay(line.frames, state.settings);
  if (!frame) return refuse('bowling.game-over', `${bowler} has finished: no ball can follow frame ${lastFrame}.`);
  return { line, frame };
}
