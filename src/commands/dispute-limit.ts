import type { Command } from '../domain/decider.js';
import type { Dispute } from '../domain/disputes.js';
import { emptyList, entriesOf, type PersistentList } from '../domain/persistent-list.js';
import type { Sender } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';

// Sixteen seats, the host and the operator stay below the first, so none can use up another's share.
const most = { inGame: 1000, bySender: 50 };

/**
 * A limit on new commands from the network, and no rule of any game, so a stored game that is beyond it still passes
 * its audit.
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
