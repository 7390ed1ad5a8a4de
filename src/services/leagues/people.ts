import { formsOf, isShortFor, mayBeSlip, wordsOf } from '../../domain/league/spelling.js';
import { bowlerKey, findTeam, keyOf } from '../../domain/league/state.js';
import type { Season } from '../../projections/league/season.js';

/** A bowler's name where someone has written it. */
export interface Mention {
  readonly name: string;
  readonly team: string | null;
  /** The week, or else the date, and the game of the night, as far as they are known. */
  readonly night?: number | string | undefined;
  readonly number?: number | undefined;
  /** The same for both teams of a match that a sheet pairs. */
  readonly match?: string | undefined;
}

export interface Person {
  name: string;
  team: string | null;
  /** They were entered as a substitute, and so may bowl for any team. */
  readonly isSubstitute: boolean;
  /** Every team that they have bowled for. */
  readonly teams: Set<string>;
  /** Their lines on the nights that are mentioned, by `slotOf`. Those that count on a team's night that is being written again are left out. */
  readonly lines: Map<string, Mention[]>;
  /** The lines that count, those included, by `lineOf`. */
  readonly counted: Set<string>;
}

export type Group<Item> = [Item, ...Item[]];

export function groupedBy<Item, Key>(items: readonly Item[], keyFor: (item: Item) => Key): Map<Key, Group<Item>> {
  const groups = new Map<Key, Group<Item>>();
  for (const item of items) {
    const key = keyFor(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function slotOf({ night, number }: Omit<Mention, 'name'>): string | undefined {
  return night === undefined || number === undefined ? undefined : `${night} ${number}`;
}

export function lineOf(mention: Omit<Mention, 'name'>): string {
  return `${slotOf(mention)} ${mention.team}`;
}

export function addLine({ lines }: Person, mention: Mention): void {
  const slot = slotOf(mention);
  if (slot !== undefined) lines.set(slot, [...(lines.get(slot) ?? []), mention]);
}

/** A league's bowlers under every name that they have had, with the newcomers of one act. */
export class People {
  readonly #byKey = new Map<string, Person>();
  readonly #byForm = new Map<string, Set<Person>>();
  readonly #spellings: { readonly words: readonly string[]; readonly person: Person }[] = [];

  constructor({ state, bowlers }: Season, mentions: readonly Mention[]) {
    const rewritten = new Set(mentions.map(({ night, team }) => `${night} ${team}`));
    const mentioned = new Set(mentions.map(({ night }) => String(night)));
    for (const { name, team, entry, nights, gamesFor } of bowlers.values()) {
      const person = this.add(name, team, entry?.team === null);
      for (const each of gamesFor.keys()) person.teams.add(each);
      for (const line of nights.filter(({ week }) => mentioned.has(String(week))).flatMap(night => night.lines)) {
        const mention = { name, team: line.team, night: line.week, number: line.number };
        person.counted.add(lineOf(mention));
        if (!rewritten.has(`${line.week} ${line.team}`)) addLine(person, mention);
      }
    }
    for (const former of state.renames.keys()) {
      const person = this.called(bowlerKey(state, former));
      if (person) this.spell(person, state.spellings.get(former) ?? former);
    }
  }

  add(name: string, team: string | null, isSubstitute = false): Person {
    const person: Person = { name, team, isSubstitute, teams: new Set(), lines: new Map(), counted: new Set() };
    this.spell(person, name);
    return person;
  }

  spell(person: Person, name: string): void {
    this.#byKey.set(keyOf(name), person);
    for (const form of formsOf(name)) this.#byForm.set(form, (this.#byForm.get(form) ?? new Set()).add(person));
    this.#spellings.push({ words: wordsOf(name), person });
  }

  called(name: string): Person | undefined {
    return this.#byKey.get(keyOf(name));
  }

  /** Those whose name differs from this only in punctuation or width. */
  calledAlike(name: string): Person[] {
    return [...new Set(formsOf(name).flatMap(form => [...(this.#byForm.get(form) ?? [])]))];
  }

  /** Those for whose name this may be a slip. Many share a first name, so a short form counts only within a team. */
  near({ name, team }: Mention): Person[] {
    const own = wordsOf(name);
    const isNear = (words: readonly string[], person: Person): boolean =>
      mayBeSlip(own, words) ||
      (team !== null && team === person.team && (isShortFor(own, words) || isShortFor(words, own)));
    return [...new Set(this.#spellings.filter(it => isNear(it.words, it.person)).map(({ person }) => person))];
  }
}

/** Gives a team's present name. One that the league does not have yet keeps the spelling that came first. */
export function teamNamer({ state }: Season): (team: string) => string {
  const byForm = new Map(state.teams.flatMap(team => formsOf(team).map(form => [form, team])));
  const found = new Map<string, string>();
  return team => {
    const known = found.get(team) ?? findTeam(state, team);
    const forms = known === undefined ? formsOf(team) : [];
    const name = known ?? forms.map(form => byForm.get(form)).find(each => each !== undefined) ?? team;
    for (const form of forms) byForm.set(form, name);
    found.set(team, name);
    return name;
  };
}
