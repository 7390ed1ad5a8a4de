import { useState } from 'preact/hooks';
import { finalize, type Observable } from 'rxjs';
import type { ConnectionState } from '../../client/index.js';
import { useLatest } from './use-latest.js';

export interface Following {
  readonly onConnection: (state: ConnectionState) => void;
}

const retryMs = 3000;
const connectionLost = new Error('The connection is lost, so this may be out of date. Reconnecting…');

/** The newest of a live table. It stays on screen while the connection is lost, and `error` then says so. */
export function useLive<Table>(
  watch: (following: Following) => Observable<Table>,
  inputs: readonly unknown[],
): { readonly value?: Table; readonly error?: unknown } {
  const [connection, onConnection] = useState<ConnectionState>();
  const { value, error } = useLatest(
    () => watch({ onConnection }).pipe(finalize(() => onConnection(undefined))),
    inputs,
    retryMs,
  );
  return { value, error: error ?? (connection === 'reconnecting' ? connectionLost : undefined) };
}
