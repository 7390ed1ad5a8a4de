import type { Command } from '../domain/decider.js';
import type { Dispute } from '../domain/disputes.js';
import { emptyList, entriesOf, type PersistentList } from '../domain/persistent-list.js';
import type { Sender } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';

// Sixteen seats, the host and the operator, with 50 each, stay below 1000, so none can use up another's share.
const most = { inGame: 1000, bySender: 50 };

/**
 * Limits new disputes from the network. This is not one of a game's rules, so a stored game with more disputes still
 * passes its audit.
 */
export function requireRoomForDispute(state: unknown, command: Command, sender: Sender): void {
  if (command.type !== 'OpenDispute' || sender === 'local') return;
  const { disputes = emptyList } = state as { readonly disputes?: PersistentList<Dispute> };
  if (disputes.length >= most.inGame) {
    throw new ScorebookError('dispute.too-many', `This game has reached the limit of ${most.inGame} disputes.`);
  }
  if (entriesOf(disputes).filter(each => each.sender === sender).length >= most.bySender) {
    throw new ScorebookError(
      'dispute.too-many',
      `You have reached the limit of ${most.bySender} disputes in one game.`,
    );
  }
}
