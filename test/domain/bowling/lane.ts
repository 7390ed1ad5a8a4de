import type { BowlingCommand, StartBowling } from '../../../src/domain/bowling/commands.js';
import { bowling } from '../../../src/domain/bowling/decider.js';
import type { BowlingEvent } from '../../../src/domain/bowling/events.js';
import { commandsFor } from '../../../src/domain/bowling/line.js';
import { isRefusal } from '../../../src/domain/decider.js';
import type { Recorded } from '../../../src/domain/history.js';
import { ScorebookError } from '../../../src/errors/scorebook-error.js';
import { parseMarks } from '../../../src/files/marks.js';
import { viewScoreboard } from '../../../src/projections/bowling/scoreboard.js';

type Setup = Partial<Omit<StartBowling, 'type'>>;

const at = '2026-03-01T19:00:00.000Z';

/** A game played straight against the rules, with no store. Its bowler is A unless others are given. */
export class Lane {
  state = bowling.initial;
  readonly events: Recorded<BowlingEvent>[] = [];

  constructor(setup: Setup = {}) {
    this.send({ type: 'StartBowling', bowlers: ['A'], ...setup });
  }

  send(...commands: readonly BowlingCommand[]) {
    for (const command of commands) {
      const decision = bowling.decide(this.state, command);
      if (isRefusal(decision)) throw new ScorebookError(decision.code, decision.message);
      for (const event of decision) {
        this.state = bowling.evolve(this.state, event);
        this.events.push({ ...event, v: 1, game: 'game', revision: this.events.length, at, hash: '' });
      }
    }
    return this;
  }

  roll(...balls: readonly (number | object)[]) {
    return this.send(
      ...balls.map(ball => ({ type: 'RollBall' as const, ...(typeof ball === 'number' ? { pins: ball } : ball) })),
    );
  }

  marks(text: string, bowler = 'A') {
    return this.send(...commandsFor(bowler, parseMarks(text, this.state.settings), this.state.settings));
  }

  correct(frame: number, balls: readonly (number | object)[], bowler = 'A') {
    return this.send({ type: 'CorrectFrame', bowler, frame, balls, reason: 'miscounted', by: 'Ref' });
  }

  total(total: number, more: object = {}) {
    return this.send({ type: 'RecordTotal', bowler: 'A', total, ...more });
  }

  get view() {
    const place = { game: 'game', revision: this.events.length - 1, createdAt: at, at };
    return viewScoreboard(scoreboardAfter(this.events), place);
  }

  get first() {
    return this.view.bowlers[0];
  }
}

export const scoreboardAfter = (events: readonly BowlingEvent[]) => events.reduce(bowling.evolve, bowling.initial);

export const bowled = (marks: string, setup?: Setup) => new Lane(setup).marks(marks);

/** So many frames without a pin, to put before the frames that matter. */
export const misses = (frames: number) => '-- '.repeat(frames);

export function refusalOf(attempt: () => unknown) {
  try {
    attempt();
  } catch (error) {
    if (error instanceof ScorebookError) return { code: error.code, message: error.message };
    throw error;
  }
  throw new Error('It was not refused.');
}
