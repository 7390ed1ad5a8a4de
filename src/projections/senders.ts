import { seatOf, type Recorded, type Sender } from '../domain/history.js';

const senders: Readonly<Record<string, string>> = {
  local: "the store's owner",
  guest: 'a guest',
  host: 'the host',
  secretary: "the league's secretary",
  operator: 'the operator',
  clock: 'the clock',
  rules: 'the rules',
};

/** Such as "sent by the host". Whoever sends a command may type any name into it, but cannot choose this. */
export function sentBy(sender: Sender): string {
  const seat = seatOf(sender);
  return `sent by ${seat === undefined ? (senders[sender] ?? sender) : `the player in seat ${seat}`}`;
}

/** Ends the sentence of a command that bears a typed name or reason with its recorded sender and time. */
export function attributed(sentence: string, { command, at }: Recorded): string {
  const { by, reason } = (command?.body ?? {}) as { readonly by?: unknown; readonly reason?: unknown };
  if (!command || (by ?? reason) === undefined) return sentence;
  // A damaged history is replayed too, and its fields may hold anything.
  return `${sentence} [${sentBy(String(command.sender) as Sender)}, ${String(at).slice(0, 19).replace('T', ' ')} UTC]`;
}
