import { ErrorType, isCommandError } from '@eventstore/db-client';
import { messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import { damagedStore, denied, failed, invalidCursor, invalidUrl, unreachable } from '../failures.js';

const needsHostName = 'with TLS, use a host name and not an IP address';

export function eventStoreDbFailure(error: unknown, place: string): ScorebookError {
  if (error instanceof ScorebookError) return error;
  const reason = messageOf(error).replace(/\s*Resolution note:.*|\.$/s, '');
  // The server has no code for a position that is not in its log.
  if (reason.includes('InvalidPosition')) return invalidCursor();
  // Newer releases of Node refuse this. The search for a cluster's leader hides that cause, as it does any other.
  if (reason.includes('ServerName to an IP address')) return invalidUrl(needsHostName);
  if (reason.startsWith('Failed to discover')) return unreachable(place, `no node answers (${needsHostName})`);
  switch (error instanceof Error && isCommandError(error) ? error.type : undefined) {
    case ErrorType.ACCESS_DENIED:
      return denied(place, reason);
    case ErrorType.STREAM_DELETED:
      return damagedStore(place, 'one of its streams has been deleted');
    case ErrorType.MAXIMUM_APPEND_SIZE_EXCEEDED:
      return failed(place, 'the events are larger than the server lets one append be');
    default:
      // A broken connection comes under many names, "unknown" among them, and may leave an append in doubt.
      return unreachable(place, reason);
  }
}
