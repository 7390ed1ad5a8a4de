import { freeze } from 'immer';
import { isRefusal, refuse, type Command, type Decision, type Event, type Pace } from '../domain/decider.js';
import { statuses } from '../domain/history.js';
import { messageOf, ScorebookError } from '../errors/scorebook-error.js';
import { canonical } from '../history/chain.js';
import type { GameDefinition, Rules } from './definition.js';

// A history file takes lines nested 32 deep, and a commit must stay well below the 1 MiB that EventStoreDB takes.
const deepest = 24;
const longest = 100_000;
const mostMembers = 10_000;

/**
 * A history is kept for ever, so a program's rules are tried before anything is stored: a decision that could not be
 * recorded and replayed is refused. States are frozen, so that an `evolve` that changes one in place fails at once.
 */
export function guard({ kind, opener, events }: GameDefinition, rules: Rules, pace?: Pace<unknown, Command>): Rules {
  const evolve = (state: unknown, event: Event): unknown => freeze(rules.evolve(state, event), true);

  function checked(state: unknown, command: Command, time: number, decision: Decision<Event>): Decision<Event> {
    if (typeof decision === 'object' && decision !== null && isRefusal(decision)) return decision;
    if (!Array.isArray(decision as unknown))
      throw new Error('decide must return a list of events, or refuse(code, message)');
    const isDue = command.type === pace?.tick.type && time >= (pace.due(state) ?? Infinity);
    if (decision.length === 0 && (command.type === opener || isDue)) throw new Error('it must cause an event');
    for (const { type, data } of decision) {
      if (!events.includes(type)) throw new Error(`${type} is not among the definition's events`);
      if (!isPlainObject(data)) throw new Error(`the data of ${type} must be an object`);
      requireJson(data, `${type}.data`);
    }
    if (JSON.stringify([command, decision]).length > longest) {
      throw new Error(`a command and its events may take ${longest} characters of JSON at most`);
    }
    const replayed = asRecorded(decision);
    const after = replayed.reduce(evolve, state);
    for (const [name, score] of rules.scores(after)) {
      if (typeof name !== 'string' || !Number.isFinite(score)) throw new Error(`the score of ${name} is ${score}`);
    }
    if (!statuses.includes(rules.status(after))) throw new Error("status must be 'playing' or 'over'");
    return replayed;
  }

  return {
    initial: freeze(rules.initial, true),
    decide(state, command, given) {
      try {
        requireJson(command, command.type);
        return checked(state, command, given.time, rules.decide(state, asRecorded(command), given));
      } catch (error) {
        return refuse('game.rules-failed', `The rules of ${kind} failed on ${command.type}: ${messageOf(error)}.`);
      }
    },
    evolve,
    scores: state => rules.scores(state),
    status: state => rules.status(state),
  };
}

/** What a definition's `members` gives, checked, and with each id once. */
export function membersOf(definition: GameDefinition, state: unknown): string[] {
  try {
    const ids: unknown = definition.members?.(state);
    if (!Array.isArray(ids) || !Array.from<unknown>(ids).every(id => typeof id === 'string'))
      throw new Error("it must return a list of games' ids");
    const members = [...new Set<string>(ids)];
    if (members.length > mostMembers) throw new Error(`a game may have ${mostMembers} members at most`);
    return members;
  } catch (cause) {
    const message = `The definition of ${definition.kind} failed in members: ${messageOf(cause)}.`;
    throw new ScorebookError('game.rules-failed', message, { cause });
  }
}

/** A history sorts an object's keys, and rules that walk over them must meet the same order live as in a replay. */
function asRecorded<Value extends object>(value: Value): Value {
  return JSON.parse(canonical(value)) as Value;
}

function requireJson(value: unknown, path: string, depth = 0): void {
  if (depth > deepest) throw new Error(`${path} is nested more than ${deepest} deep`);
  if (Array.isArray(value) || isPlainObject(value)) {
    for (const [key, inner] of Object.entries(value)) {
      if (inner !== undefined || Array.isArray(value)) requireJson(inner, `${path}.${key}`, depth + 1);
    }
  } else if (value !== null && typeof value !== 'string' && typeof value !== 'boolean' && !Number.isFinite(value)) {
    throw new Error(`${path} is not plain JSON`);
  }
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' &&
    value !== null &&
    [Object.prototype, null].includes(Object.getPrototypeOf(value) as object)
  );
}
