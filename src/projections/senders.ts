import { seatOf, type Category, type Recorded, type Sender } from '../domain/history.js';

const senders: Readonly<Record<string, string>> = {
  local: "the store's owner",
  guest: 'a guest',
  secretary: "the league's secretary",
  operator: 'the operator',
  clock: 'the clock',
  rules: 'the rules',
};

/** A league's secretary is recorded as the host: of the league's own stream, and of its games as their scorers are. */
export function hostInLeague(category: Category): string {
  return category === 'league' ? "the league's secretary" : 'the scorer or the secretary';
}

/**
 * Such as `sent by the host`, or `sent by "Lane link" as the host`. Whoever sends a command may type any name into it,
 * but cannot choose this. The actor is quoted, so that one called "the operator" does not read as the operator.
 */
export function sentBy(sender: Sender, actor?: string, host = 'the host'): string {
  const seat = seatOf(sender);
  const known = sender === 'host' ? host : senders[sender];
  const role = seat === undefined ? (known ?? sender) : `the player in seat ${seat}`;
  return `sent by ${actor === undefined ? role : `${JSON.stringify(actor)} as ${role}`}`;
}

/** Ends a command's sentence with who sent it, if it has an actor or a typed name or reason. The latter get its time too. */
export function attributed(sentence: string, { command, at }: Recorded): string {
  const { by, reason } = (command?.body ?? {}) as { readonly by?: unknown; readonly reason?: unknown };
  const isSigned = (by ?? reason) !== undefined;
  if (!command || (!isSigned && command.actor === undefined)) return sentence;
  // A damaged history is replayed too, and its fields may hold anything.
  const time = isSigned ? `, ${String(at).slice(0, 19).replace('T', ' ')} UTC` : '';
  return `${sentence} [${sentBy(String(command.sender) as Sender, command.actor)}${time}]`;
}
