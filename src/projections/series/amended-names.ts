import type { Line } from '../../domain/bowling/line.js';
import type { Named, Round } from './round.js';

interface Person {
  name: string;
  readonly spellings: Set<string>;
}

/** Everyone who has had a line in a game of bowling, though they may have given it up. */
export function peopleOn(lines: readonly Line[]): Named[] {
  return lines.flatMap(({ name, amendedFrom, replaced, relieved }) => [
    { name, amendedFrom },
    ...[...replaced, ...relieved].map(other => ({ name: other, amendedFrom: [] })),
  ]);
}

/**
 * The one name that each person has over a night, by every other name that a game has for them. A name that was amended
 * in one game stands for the same person in the others, unless some game has had both names for different people, as
 * when two lines were swapped or one took over from the other.
 */
export function amendedNames(games: readonly (readonly Named[])[]): Map<string, string> {
  const people = new Map<string, Person>(games.flat().map(({ name }) => [name, { name, spellings: new Set([name]) }]));
  for (const { name, amendedFrom } of games.flat()) {
    const person = people.get(name);
    for (const earlier of amendedFrom) {
      const other = people.get(earlier);
      if (!person || !other || (other !== person && games.some(game => tellsApart(game, person, other)))) continue;
      person.name = name;
      for (const spelling of other.spellings) {
        person.spellings.add(spelling);
        people.set(spelling, person);
      }
    }
  }
  return new Map([...people].flatMap(([spelling, { name }]) => (spelling === name ? [] : [[spelling, name]])));
}

function tellsApart(game: readonly Named[], ...pair: readonly Person[]): boolean {
  const is = ({ name }: Named, { spellings }: Person): boolean => spellings.has(name);
  const was = (named: Named, person: Person): boolean =>
    is(named, person) || named.amendedFrom.some(earlier => person.spellings.has(earlier));
  if (pair.every(person => game.some(named => is(named, person)))) return true;
  const hadBoth = pair.every(person => game.some(named => was(named, person)));
  return hadBoth && !game.some(named => pair.every(person => was(named, person)));
}

/** The rounds with each player under one name. */
export function underAmendedNames<Played extends Round>(rounds: readonly Played[]): Played[] {
  const names = amendedNames(rounds.map(({ people = [] }) => people));
  const shown = (name: string): string => names.get(name) ?? name;
  return rounds.map(round => ({
    ...round,
    entrants: round.entrants.map(shown),
    lines: round.lines.map(line => ({ ...line, name: shown(line.name), sharedWith: line.sharedWith?.map(shown) })),
    winners: round.winners.map(shown),
  }));
}
