import { hasEnded } from '../../../domain/history.js';
import { defineProjection } from '../../../games/define-projection.js';
import { caseless, unreadableSummary, type GameSummary } from '../../../projections/game-summary.js';
import type { Row } from '../../../projections/engine/definition.js';
import { Table, type Cut } from '../../../projections/engine/table.js';
import { teamsOf } from '../../../projections/listed-players.js';
import { invalidQuery, type ListFilter } from '../../../projections/filters.js';
import { termsOf, wordsOf } from '../../../projections/search.js';
import { summaryOf } from '../../../projections/summarise.js';
import { keepsOpening, ranks, type Openers, type Opening } from './openers.js';

interface Listed {
  readonly summary: GameSummary;
  readonly opening?: Opening;
}

/** Those that narrow the list most come first. */
const labels = [
  'follows',
  'place',
  'league',
  'status',
  'ended',
  'disputed',
  'kind',
  'opener',
  'names',
  'words',
] as const;

/** One row for each game, under a key that is greater for a newer game. */
export const list = defineProjection({
  name: 'list',
  version: 1,
  labels,
  includeVoid: true,
  ...keepsOpening,
  rows(view, opening) {
    const summary = summaryOf(view);
    const { game, kind, title, league, place = null, date, players } = summary;
    const names = players.flatMap(({ name, sharedWith = [] }) => [name, ...sharedWith]);
    const words = wordsOf(game, date, [kind, title, league, place, ...names, ...teamsOf(players)]);
    return [rowOf(`${date} ${view.createdAt} ${game}`, { summary, opening }, words)];
  },
  // A tilde sorts after every date, which puts the game on the first page, where it will be noticed.
  unreadable: ({ game, revision, problem }) => [
    rowOf(`~ ${game}`, { summary: unreadableSummary(game, revision, problem) }, game),
  ],
  total: ([only]) => only,
});

function rowOf(key: string, value: Listed, words: string): Row<Listed, (typeof labels)[number]> {
  const { kind, status, league, place, players, openDisputes } = value.summary;
  return {
    key,
    value,
    labels: {
      follows: value.opening?.follows,
      place: caseless(place),
      league: caseless(league),
      status,
      ended: String(hasEnded(status)),
      disputed: String(openDisputes > 0),
      kind,
      opener: value.opening?.by,
      names: players.map(({ name }) => whole(name)).join(''),
      words,
    },
  };
}

/** Between line breaks, which no name holds, Ann is not found in Anna. */
function whole(name: string): string {
  return `\n${name}\n`;
}

/** Newest first. */
export async function listGames(cut: Cut, openers: Openers, filter: ListFilter): Promise<GameSummary[]> {
  const { kind, status, name, search = '', from, to = from && '9999', official, limit } = filter;
  const table = new Table(list, cut);
  const [start] = filter.after === undefined ? [] : await table.withHidden.rows({ game: filter.after });
  if (filter.after !== undefined && !start) {
    throw invalidQuery(`There is no game ${JSON.stringify(filter.after)} to list after.`);
  }

  const where = {
    // A key starts with the date, and a tilde sorts after all that can follow that.
    key: { from, to: to && `${to}~` },
    game: filter.hidden ? [...cut.hidden.games.keys()] : undefined,
    place: caseless(filter.place),
    league: caseless(filter.league),
    status,
    ended: filter.ended?.toString(),
    disputed: filter.disputed?.toString(),
    kind,
    names: { contains: name === undefined ? [] : [whole(name)] },
    words: { contains: termsOf(search) },
  };
  const wanted = ranks.filter(rank => official === undefined || official === (rank === 'official'));
  const paging = { descending: true, after: start?.key, limit };
  const found = await openers.values(filter.hidden ? table.withHidden : table, wanted, where, paging);

  const games = await numbered(
    table,
    found.map(({ summary }) => summary),
  );
  return filter.hidden ? games.map(each => ({ ...each, hidden: cut.hidden.games.get(each.game) })) : games;
}

/** The game that follows one with no number is game 2, so that one is game 1. */
async function numbered(table: Table<Listed>, games: GameSummary[]): Promise<GameSummary[]> {
  const unnumbered = games.filter(({ kind, gameNumber }) => kind === 'bowling' && gameNumber === undefined);
  const sequels = await table.withHidden.rows({ follows: unnumbered.map(({ game }) => game) });
  const firsts = new Set(sequels.map(({ value }) => value.opening?.follows));
  return games.map(each => (firsts.has(each.game) ? { ...each, gameNumber: 1 } : each));
}

export async function unreadableGames(cut: Cut): Promise<string[]> {
  return (await new Table(list, cut).rows({ status: 'unreadable' })).map(({ game }) => game);
}

/** The newest games that are being played and are not of a kind. A game of any kind may become `unknown`. */
export async function otherGamesInPlay(cut: Cut, kind: string): Promise<string[]> {
  if (kind === 'unknown') return [];
  const where = { status: 'playing', kind: { not: [kind] } };
  return (await new Table(list, cut).rows(where, { descending: true, limit: 200 })).map(({ game }) => game);
}
