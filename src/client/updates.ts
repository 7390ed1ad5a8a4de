import { mostWanted, type Update, type Wanted } from '../audit/update.js';
import type { Http } from './http.js';
import { callRoute } from './requests.js';
import { unreachable } from './retry.js';
import { otherRoutes } from './routes.js';

/** An update for each of these histories, in their order, and as many at a time as the server gives. */
export async function* updatesFrom(
  http: Http,
  token: string | undefined,
  wanted: readonly Wanted[],
  options: { readonly sign?: boolean; readonly recheck?: boolean } = {},
): AsyncIterable<readonly Update[]> {
  for (let next = 0; next < wanted.length;) {
    const histories = wanted.slice(next, next + mostWanted);
    const answer = await callRoute(http, otherRoutes.updates, { ...options, histories }, token);
    const updates = Array.isArray(answer) ? (answer as readonly (Partial<Update> | null)[]) : [];
    const isAsked = (update: Partial<Update> | null, index: number): update is Update =>
      update?.game !== undefined &&
      update.game === histories[index]?.game &&
      Array.isArray(update.lines) &&
      update.lines.every(line => typeof line === 'string');
    if (updates.length === 0 || !updates.every(isAsked))
      throw unreachable(http.base, 'what came back is not what was asked for');
    next += updates.length;
    yield updates;
  }
}
