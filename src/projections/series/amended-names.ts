import type { Round } from './round.js';

interface Person {
  name: string;
  readonly spellings: Set<string>;
  readonly rounds: Set<Round>;
}

/**
 * The rounds with each player under one name. A name that was amended in one game stands for the same person in the
 * others, unless some game has both names: then they are two people, as when two lines were swapped.
 */
export function underAmendedNames<Played extends Round>(rounds: readonly Played[]): Played[] {
  const people = new Map<string, Person>();
  const personCalled = (name: string): Person => {
    const person = people.get(name) ?? { name, spellings: new Set([name]), rounds: new Set() };
    people.set(name, person);
    return person;
  };
  for (const round of rounds) {
    const names = [...round.entrants, ...round.lines.flatMap(({ name, sharedWith = [] }) => [name, ...sharedWith])];
    for (const name of names) personCalled(name).rounds.add(round);
  }

  for (const { name, amendedFrom } of rounds.flatMap(({ amended = [] }) => amended)) {
    const person = personCalled(name);
    for (const earlier of amendedFrom) {
      const other = people.get(earlier);
      if (!other || (other !== person && [...other.rounds].some(round => person.rounds.has(round)))) continue;
      person.name = name;
      for (const round of other.rounds) person.rounds.add(round);
      for (const spelling of other.spellings) {
        person.spellings.add(spelling);
        people.set(spelling, person);
      }
    }
  }

  const shown = (name: string): string => personCalled(name).name;
  return rounds.map(round => ({
    ...round,
    entrants: round.entrants.map(shown),
    lines: round.lines.map(line => ({ ...line, name: shown(line.name), sharedWith: line.sharedWith?.map(shown) })),
    winners: round.winners.map(shown),
  }));
}
