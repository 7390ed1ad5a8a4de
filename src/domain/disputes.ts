import { refuse, type Decision } from './decider.js';
import { entriesOf, entryAt, withEntry, type PersistentList } from './persistent-list.js';
import { authorOf, type Recorded, type Sender } from './history.js';

export const outcomes = ['upheld', 'rejected'] as const;
export type Outcome = (typeof outcomes)[number];

interface Complaint {
  readonly by: string;
  readonly against: string;
  readonly reason: string;
  readonly claimed?: number;
  readonly frame?: number;
}

interface Ruling {
  readonly dispute: number;
  readonly outcome: Outcome;
  readonly by: string;
  readonly note: string;
}

export type DisputeCommand =
  ({ readonly type: 'OpenDispute' } & Complaint) | ({ readonly type: 'ResolveDispute' } & Ruling);

export type DisputeEvent =
  | { readonly type: 'DisputeOpened'; readonly data: { readonly dispute: number } & Complaint }
  | { readonly type: 'DisputeResolved'; readonly data: Ruling };

export interface Dispute extends Complaint {
  /** Its number within the game, from 1. */
  readonly dispute: number;
  readonly status: 'open' | Outcome;
  /** Who sent the complaint, whatever name was typed as `by`, and when. */
  readonly sender?: Sender;
  readonly actor?: string;
  readonly at?: string;
  readonly resolvedBy?: string;
  readonly note?: string;
  /** The same for the ruling. */
  readonly resolvedSender?: Sender;
  readonly resolvedActor?: string;
  readonly resolvedAt?: string;
}

export function decideDispute(
  disputes: PersistentList<Dispute>,
  command: DisputeCommand,
  names: readonly string[],
): Decision<DisputeEvent> {
  if (command.type === 'OpenDispute') {
    const { type: _, ...complaint } = command;
    if (!names.includes(complaint.against)) {
      const known = names.length > 0 ? `It has ${names.join(', ')}.` : 'Nobody has joined it yet.';
      return refuse('dispute.unknown-name', `${complaint.against} is not in this game. ${known}`);
    }
    return [{ type: 'DisputeOpened', data: { dispute: disputes.length + 1, ...complaint } }];
  }

  const { type: _, ...ruling } = command;
  const status = entryAt(disputes, ruling.dispute)?.status;
  if (status === undefined) {
    return refuse('dispute.unknown', `There is no dispute ${ruling.dispute}: this game has had ${disputes.length}.`);
  }
  if (status !== 'open') return refuse('dispute.resolved', `Dispute ${ruling.dispute} was already ${status}.`);
  return [{ type: 'DisputeResolved', data: ruling }];
}

/** A recorded event also tells who sent it and when. That is for views and limits: no rule depends on it. */
export function evolveDisputes(
  disputes: PersistentList<Dispute>,
  event: DisputeEvent & Partial<Pick<Recorded, 'at' | 'command'>>,
): PersistentList<Dispute> {
  const { at, command } = event;
  if (event.type === 'DisputeOpened') {
    const origin = command && { ...authorOf(command), at };
    return withEntry(disputes, disputes.length + 1, { ...event.data, status: 'open', ...origin });
  }
  const { dispute, outcome, by, note } = event.data;
  const opened = entryAt(disputes, dispute);
  const actor = command?.actor === undefined ? {} : { resolvedActor: command.actor };
  const origin = command && { resolvedSender: command.sender, ...actor, resolvedAt: at };
  return opened
    ? withEntry(disputes, dispute, { ...opened, status: outcome, resolvedBy: by, note, ...origin })
    : disputes;
}

export function renameDisputed(disputes: PersistentList<Dispute>, from: string, to: string): PersistentList<Dispute> {
  return entriesOf(disputes)
    .filter(({ against }) => against === from)
    .reduce((renamed, each) => withEntry(renamed, each.dispute, { ...each, against: to }), disputes);
}
