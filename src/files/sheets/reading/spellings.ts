import { formsOf } from '../../../domain/league/spelling.js';
import { comparable, parseWhole, quote } from './cells.js';
import type { Entry } from './entries.js';
import type { SheetGame } from './game.js';

const mostNames = 20_000;

/** The same for names that differ only in letter case, width or punctuation, and for numbers however written. */
export function plainForm(name = ''): string {
  return String(parseWhole(name) ?? formsOf(name)[0]);
}

/** The ways in which a file writes its bowlers, teams and leagues, so that each is stored in one: the commonest. */
export class Spellings {
  readonly #counts = {
    name: new Map<string, number>(),
    team: new Map<string, number>(),
    league: new Map<string, number>(),
  };

  /** An export's names are exact. */
  add({ id, name, team, opponent, league }: Entry['fields']): void {
    const { name: names, team: teams, league: leagues } = this.#counts;
    for (const [counts, text] of [
      [names, name],
      [teams, team],
      [teams, opponent],
      [leagues, league],
    ] as const)
      if (text && !id && counts.size < mostNames) counts.set(text, (counts.get(text) ?? 0) + 1);
  }

  /** A league finds a row's game by the punctuation of its name, and knows by itself whom that name means. */
  settle(forLeague = false): { notes: string[]; respell: (game: SheetGame) => SheetGame } {
    const names = rarerOnes(this.#counts.name, forLeague ? comparable : plainForm);
    const [teams, leagues] = [rarerOnes(this.#counts.team), rarerOnes(this.#counts.league)];
    const notes = [...names, ...teams, ...leagues].map(([rare, usual]) => `${quote(rare)} is read as ${quote(usual)}.`);
    function respell(game: SheetGame): SheetGame {
      if (notes.length === 0 || game.exportedFrom) return game;
      const { name, team, teamName, opponent } = game.bowler;
      const { league } = game.settings;
      const bowler = {
        ...game.bowler,
        name: (team ? teams : names).get(name) ?? name,
        teamName: teams.get(teamName ?? '') ?? teamName,
        opponent: teams.get(opponent ?? '') ?? opponent,
      };
      return { ...game, bowler, settings: { ...game.settings, league: leagues.get(league ?? '') ?? league } };
    }
    return { notes: notes.slice(0, 20), respell };
  }
}

/** Each spelling that gives way, and the one that it gives way to. In a tie, the plainest wins: Ann, not ANN. */
function rarerOnes(
  counts: ReadonlyMap<string, number>,
  formOf: (text: string) => string = plainForm,
): Map<string, string> {
  const oddness = (text: string): number =>
    text.replace(/\b\p{Lu}|(?<=\p{L})\p{Ll}|[\d ]/gu, '').length + Number(text !== text.normalize('NFKC'));
  const usual = new Map<string, string>();
  const rarer = new Map<string, string>();
  for (const [text] of [...counts].sort((a, b) => b[1] - a[1] || oddness(a[0]) - oddness(b[0]))) {
    const first = usual.get(formOf(text));
    if (first === undefined) usual.set(formOf(text), text);
    else if (first.normalize() !== text.normalize()) rarer.set(text, first);
  }
  return rarer;
}
