import { BehaviorSubject, Subject } from 'rxjs';
import { clientOver } from '../../client/client.js';
import { Http } from '../../client/http.js';
import { projections } from '../../client/projections.js';
import type { AccessMode, User } from '../../runtime/operation.js';
import { basePath } from './base-path.js';
import { usualToken } from './links.js';
import { untilAnswered } from './patience.js';

export const serverUrl = new URL(`${basePath}/`, location.href).href;

/** Fires when the server refuses a request for want of a good token. */
export const tokenRefused = new Subject<void>();

const http = new Http(new URL(serverUrl), async (...given) => {
  const response = await fetch(...given);
  if (response.status === 401) tokenRefused.next();
  return response;
});

/** Each call that is given no token goes with the best that this browser holds. */
export const client = clientOver<never>(http, projections, undefined, usualToken);

interface Asking {
  readonly method?: string;
  readonly query?: readonly (readonly [string, string])[];
  readonly body?: Blob;
  readonly token?: string | undefined;
}

/** For what the client has no method for. */
export function request(path: string, { token = usualToken(), ...options }: Asking = {}): ReturnType<Http['request']> {
  return http.request(path, { ...options, headers: token ? { authorization: `Bearer ${token}` } : {} });
}

/** Who is let in without a link. It is known before any page is shown. */
export const accessMode = new BehaviorSubject<AccessMode | undefined>(undefined);

/** Whether the server shows a read-only copy of another. */
export const isMirror = new BehaviorSubject(false);

/** Why the mode is not known yet. A display may be switched on before its server. */
export const serverTrouble = new BehaviorSubject<unknown>(undefined);

export function learnAccessMode(onUser: (user: User | undefined) => Promise<void>): void {
  async function ask(): Promise<AccessMode> {
    try {
      const { access, user, mirror } = await http.json<{ access: AccessMode; user?: User; mirror?: true }>(
        '/api/server',
      );
      isMirror.next(mirror === true);
      await onUser(user);
      return access;
    } catch (error) {
      serverTrouble.next(error);
      throw error;
    }
  }
  untilAnswered(ask).subscribe({
    next: access => accessMode.next(access),
    // Then each request finds out for itself.
    error: () => accessMode.next('open'),
  });
}
