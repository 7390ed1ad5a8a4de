import {
  isRefusal,
  refuse,
  type DecisionContext,
  type Decision,
  type Event,
  type Command,
  type Refusal,
} from '../domain/decider.js';
import { seatOf, type Sender } from '../domain/history.js';
import type { Role, Rulebook } from './rulebook.js';

/** Decides a command for its sender. The handler and the audit both come through here, so they cannot disagree. */
export function judge(
  rulebook: Rulebook,
  state: unknown,
  command: Command,
  sender: Sender,
  { time, draw }: DecisionContext,
): Decision<Event> {
  const given = { time, draw, sender };
  const decision = checkAccess(rulebook, state, command, sender) ?? rulebook.decider.decide(state, command, given);
  if (command.type !== rulebook.opener || isRefusal(decision)) return decision;
  // A game is decided, folded and audited for ever by the version of the rules that its first event names.
  const { rulesVersion } = rulebook;
  return decision.map((event, index) => (index > 0 ? event : { ...event, data: { ...event.data, rulesVersion } }));
}

/** The name of whoever holds the sender's seat now. */
export function playerOf(game: { rulebook: Rulebook; state: unknown }, sender: Sender): string | undefined {
  const seat = seatOf(sender);
  return seat === undefined ? undefined : game.rulebook.seats?.holder(game.state, seat);
}

function checkAccess(rulebook: Rulebook, state: unknown, command: Command, sender: Sender): Refusal | undefined {
  const { type } = command;
  const openTo = (role: Role): boolean => rulebook.roles[type]?.includes(role) ?? false;

  if (sender === 'clock') return openTo('clock') ? undefined : forbid(`The clock does not send ${type}.`);
  if (openTo('clock')) return forbid(`Only the match clock sends ${type}.`);
  if (sender === 'local' || sender === 'rules' || openTo('guest')) return undefined;
  if (sender === 'guest') return refuse('access.token-needed', `${type} needs a token.`);
  if (openTo('official')) {
    const isOfficial = sender === 'operator' || sender === 'secretary';
    return isOfficial ? undefined : forbid(`${type} needs the operator, or the secretary of the game's league.`);
  }
  if (sender === 'host' || sender === 'operator' || sender === 'secretary') {
    return openTo('host') ? undefined : forbid(`${type} needs the player's own token, not the ${sender}'s.`);
  }

  const holder = playerOf({ rulebook, state }, sender);
  if (holder === undefined) return forbid('This token is for a seat that was given up.');
  if (!openTo('player')) return forbid(`${type} needs the host's token, not a player's.`);
  const actor = rulebook.seats?.actor(command);
  return actor === holder ? undefined : forbid(`The token of ${holder} cannot send ${type} for ${actor}.`);
}

function forbid(message: string): Refusal {
  return refuse('access.forbidden', message);
}
