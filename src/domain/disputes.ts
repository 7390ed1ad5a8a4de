import { refuse, type Decision } from './decider.js';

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
  readonly resolvedBy?: string;
  readonly note?: string;
}

export function decideDispute(
  disputes: readonly Dispute[],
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
  const status = disputes[ruling.dispute - 1]?.status;
  if (status === undefined) {
    return refuse('dispute.unknown', `There is no dispute ${ruling.dispute}: this game has had ${disputes.length}.`);
  }
  if (status !== 'open') return refuse('dispute.resolved', `Dispute ${ruling.dispute} was already ${status}.`);
  return [{ type: 'DisputeResolved', data: ruling }];
}

export function evolveDisputes(disputes: readonly Dispute[], event: DisputeEvent): readonly Dispute[] {
  if (event.type === 'DisputeOpened') return [...disputes, { ...event.data, status: 'open' }];
  const { dispute, outcome, by, note } = event.data;
  return disputes.map(each => (each.dispute === dispute ? { ...each, status: outcome, resolvedBy: by, note } : each));
}
