import { ScorebookError } from '../errors/scorebook-error.js';
import type { GameDefinition } from '../games/definition.js';
import { projectionsWith } from '../games/read-side.js';
import { Client } from './client.js';

export { ScorebookError };
export type { AuditOptions } from '../operations/proof/auditing.js';
export type { ImportReport } from '../files/import-report.js';
export type { AuditReport, JointReceipt, Receipt } from '../audit/report.js';
export type { ExportOptions } from '../files/export-formats.js';
export type { Command, GameEvent, GameId, Kind, Opener, Sent, View } from '../games/kinds.js';
export type { GameSummary } from '../projections/catalogue.js';
export type { FeedOptions } from '../projections/feed/items.js';
export type { LeagueTable } from '../projections/league/view.js';
export type { ListFilter, StandingsFilter } from '../projections/read-models/filters.js';
export type { Series } from '../projections/series/series.js';
export type { Standings } from '../projections/standings.js';
export type { ConnectionState } from './link.js';
export type { ClientMessage, ServerMessage } from './messages.js';
export type { Seat } from './seat.js';
export type { Client };

/**
 * A client of the server at this address, for Node and browsers. Nothing is connected to until it is used. `games` are
 * the server's own definitions: they give their games types here, and `replay` and `play` fold events with them.
 */
export function connect<G extends GameDefinition = never>(
  url: string | URL,
  { games }: { readonly games?: readonly G[] | undefined } = {},
): Client<G> {
  const base = parseUrl(String(url));
  if (base?.protocol !== 'http:' && base?.protocol !== 'https:') {
    const message = `A server's address looks like http://127.0.0.1:7300, which ${JSON.stringify(url)} does not.`;
    throw new ScorebookError('server.invalid-url', message);
  }
  return new Client(new URL(base.pathname.replace(/\/*$/, '/'), base.origin), projectionsWith(games));
}

function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}
