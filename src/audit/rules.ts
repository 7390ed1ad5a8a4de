import type { Rulebook } from '../commands/rulebook.js';
import { judge } from '../commands/judge.js';
import { parseCommand } from '../commands/parse.js';
import { isRefusal, type Event, type Command } from '../domain/decider.js';
import type { Recorded } from '../domain/history.js';
import { timeAfter, type Moment } from '../domain/played-time.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { sameJson } from '../io/json.js';
import { brief, differenceOf, type Difference } from './difference.js';
import type { WholeCommand } from './integrity.js';

export interface RulesFault extends Omit<Difference, 'what'> {
  readonly revision: number;
  readonly detail: string;
  /** Why the command could not be decided at all, if it could not. */
  readonly refusal?: string | undefined;
}

const refused = 'which the rules refuse: ';

/**
 * Decides every command of a history again, from its recorded body, sender, time and draws. It folds what the rules
 * give, never what was recorded, so the state is still right after a forged event.
 */
export class RulesCheck<Game extends Rulebook> {
  /** The first fault. */
  fault?: RulesFault;
  /** Whether a command could not be decided at all, after which the rest has no meaning. */
  stopped = false;
  /** The history as the rules give it. */
  readonly events: Recorded[] = [];
  #state: unknown;
  #last: Moment = { at: 0, time: 0 };

  constructor(readonly rulebook: Game) {
    this.#state = rulebook.decider.initial;
  }

  get state(): unknown {
    return this.#state;
  }

  get scores(): ReadonlyMap<string, number> {
    return this.rulebook.decider.scores(this.#state);
  }

  add(whole: WholeCommand): void {
    if (this.stopped) return;
    const { first, events } = whole;
    const decided = this.#decide(whole);
    if (typeof decided === 'string') {
      const refusal = decided.startsWith(refused)
        ? decided.slice(refused.length)
        : `it is recorded ${decided.replace(/^but/, 'here, but')}`;
      this.#note(first.revision, { what: `records the command ${brief(whole.command.body)}, ${decided}` }, refusal);
      this.stopped = true;
      return;
    }

    const last = events.at(-1) ?? first;
    for (let index = 0; index < Math.max(events.length, decided.length); index++) {
      const recorded = events[index];
      const right = decided[index];
      const difference = differenceOf(recorded, right);
      if (difference) this.#note((recorded ?? last).revision, difference);
      if (!right) continue;
      this.events.push(recorded && !difference ? recorded : { ...(recorded ?? last), ...right });
      this.#state = this.rulebook.decider.evolve(this.#state, right);
    }
  }

  /** The events that the rules give, or the end of a sentence that says why they give none. */
  #decide(whole: WholeCommand): readonly Event[] | string {
    const { body, sender, time = 0, draws = [] } = whole.command;
    const command = this.#parse(body);
    if (typeof command === 'string') return command;
    const outOfTurn = this.#checkTurn(whole) ?? this.#checkTime(whole);
    if (outOfTurn) return outOfTurn;

    let drawn = 0;
    let possible = true;
    const draw = (bound: number): number => {
      const value = draws[drawn++] ?? bound;
      possible &&= value < bound;
      return value % bound;
    };
    const decision = judge(this.rulebook, this.#state, command, sender, { time, draw });
    if (isRefusal(decision)) return refused + decision.message.replace(/\.$/, '');
    if (drawn !== draws.length) return `with ${draws.length} random draws, but the rules make ${drawn}`;
    return possible ? decision : `with the random draws ${brief(draws)}, which are out of range`;
  }

  #parse(body: Command): Command | string {
    try {
      return parseCommand(this.rulebook, body);
    } catch (error) {
      if (!(error instanceof ScorebookError)) throw error;
      return refused + error.message.replace(/\.$/, '');
    }
  }

  #checkTurn({ command: { body, sender, actor }, first }: WholeCommand): string | undefined {
    const { opener, pace } = this.rulebook;
    if ((body.type === opener) !== (first.revision === 0)) return `but a game begins with ${opener}, once`;
    if (actor !== undefined && (sender === 'clock' || sender === 'rules')) {
      return `with an actor, but nobody acts for the ${sender}`;
    }
    const followUp = pace?.followUp?.(this.#state);
    if (followUp && !(sender === 'rules' && sameJson(body, followUp))) {
      return `but the rules first send ${brief(followUp)}`;
    }
    return !followUp && sender === 'rules' ? 'as sent by the rules, but they send nothing here' : undefined;
  }

  /** A match may be played neither faster nor slower than the wall clock. */
  #checkTime({ command: { time }, first }: WholeCommand): string | undefined {
    const { pace, kind } = this.rulebook;
    if (!pace) return time === undefined ? undefined : `with a played time, but ${kind} has no clock`;
    if (time === undefined) return 'with no played time';
    const at = Date.parse(first.at);
    const right = timeAfter(this.#last, pace.due(this.#state), at);
    this.#last = { at, time };
    return time === right ? undefined : `at played time ${time} ms, but the match clock gives ${right} ms`;
  }

  #note(revision: number, { what, ...numbers }: Difference, refusal?: string): void {
    this.fault ??= { revision, detail: `Revision ${revision} ${what}.`, ...numbers, refusal };
  }
}
