// A night whose games spell one bowler in two ways: an earlier release mended a name in one game only, and a mend may be
// cut short. The standings count such a bowler under one name, as the series does.
import type { Database } from '../../store/sqlite/database.js';
import type { Listing } from '../catalogue.js';
import type { Hidden } from '../hidden.js';
import { amendedNames } from '../series/amended-names.js';
import type { Named } from '../series/round.js';

/** A line of a game that counts under another name than it has there. */
export interface Respelling {
  readonly game: string;
  readonly spelt: string;
  readonly name: string;
}

/** Notes which of the nights of games that were just saved are split, and returns the names whose results may have moved. */
export function saveNights(database: Database, listings: readonly Listing[]): string[] {
  for (const { summary, people } of listings) {
    if (people) database.run('REPLACE INTO renamed VALUES (?, ?)', summary.game, JSON.stringify(people));
  }
  if (!database.get('SELECT 1 FROM renamed')) return [];
  const seen = new Set<string>();
  return listings.flatMap(({ summary: { game, kind } }) => {
    if (kind !== 'bowling' || seen.has(game)) return [];
    const night = nightOf(database, game);
    for (const each of night) seen.add(each);
    const ids = JSON.stringify(night);
    const ofNight = 'game IN (SELECT value FROM json_each(?))';
    if (night.length === 1 || !database.get(`SELECT 1 FROM renamed WHERE ${ofNight}`, ids)) return [];

    const people = night.map(each => peopleIn(database, each));
    const wasSplit = database.get(`SELECT 1 FROM split_nights WHERE ${ofNight}`, ids) !== undefined;
    const isSplit = amendedNames(people).size > 0;
    database.run(`DELETE FROM split_nights WHERE ${ofNight}`, ids);
    if (isSplit) database.run('INSERT INTO split_nights VALUES (?)', game);
    return wasSplit || isSplit ? people.flat().flatMap(({ name, amendedFrom }) => [name, ...amendedFrom]) : [];
  });
}

/** Each is there under both its names. A hidden game gives no name to the others. */
export function selectRespellings(database: Database, hidden: Hidden): Map<string, Respelling[]> {
  const byName = new Map<string, Respelling[]>();
  for (const split of database.all<{ game: string }>('SELECT game FROM split_nights')) {
    const night = nightOf(database, split.game).filter(game => !hidden.games.has(game));
    for (const [spelt, name] of amendedNames(night.map(game => peopleIn(database, game)))) {
      const lines = night.map(game => ({ game, spelt, name }));
      for (const each of [spelt, name]) byName.set(each, [...(byName.get(each) ?? []), ...lines]);
    }
  }
  return byName;
}

/** In the order of play. A forged history may claim to follow itself. */
function nightOf(database: Database, game: string): string[] {
  const walk = (sql: string): string[] => {
    const found = new Set<string>();
    for (let at: string | undefined = game; at !== undefined && !found.has(at);) {
      found.add(at);
      at = database.get<{ id: string }>(sql, at)?.id;
    }
    return [...found];
  };
  const earlier = walk('SELECT game AS id FROM sequels WHERE sequel = ?');
  return [...new Set([...earlier.reverse(), ...walk('SELECT sequel AS id FROM sequels WHERE game = ?')])];
}

function peopleIn(database: Database, game: string): Named[] {
  const kept = database.get<{ people: string }>('SELECT people FROM renamed WHERE game = ?', game);
  if (kept) return JSON.parse(kept.people) as Named[];
  const entries = database.all<{ name: string }>('SELECT name FROM entries WHERE game = ?', game);
  return entries.map(({ name }) => ({ name, amendedFrom: [] }));
}
