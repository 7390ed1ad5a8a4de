import type { Sending } from '../../commands/handler.js';
import type { LeagueCommand } from '../../domain/league/commands.js';
import { meantOn, nameForNamesake } from '../../domain/league/namesakes.js';
import { isSameName } from '../../domain/league/spelling.js';
import { bowlerKey, findTeam, keyOf, matchOf, weekOf } from '../../domain/league/state.js';
import { answerTo, question, unanswered, type Answers, type Question } from '../../errors/question.js';
import type { GameRecord } from '../../projections/league/game-record.js';
import type { Season } from '../../projections/league/season.js';
import { addLine, groupedBy, lineOf, People, slotOf, type Group, type Mention, type Person } from './people.js';
import type { UnitOfWork } from './unit-of-work.js';

export interface Asking {
  readonly answers?: Answers | undefined;
  /** A roster's entry and a stored game have only their spelling checked. A lane's link or a game may rename nobody. */
  readonly from: 'roster' | 'stored games' | 'lanes' | 'game' | 'recap' | 'sheet';
  /** Of a sheet: by the key of a name, the bowler all of whose scores it now gives under that name. */
  readonly predecessors?: ReadonlyMap<string, string>;
  /** The sheet's changes are to be recorded, so a spelling that was mended all through it is a rename. */
  readonly update?: boolean | undefined;
  /** Of a game: a newcomer whose name is being mended there, and whom the right one is bound to resemble. */
  readonly mended?: string | undefined;
}

/** Gives the league's name for the bowler whom a written name means. */
export type Namer = (mention: Pick<Mention, 'name' | 'team'>) => string;

const mostOffered = 5;

/**
 * Finds out who is meant by each name that someone wrote. If that takes a guess, it refuses with questions. What it
 * learns from the answers it records in the league, so that nothing is asked twice.
 */
export async function identify(
  unit: UnitOfWork,
  mentions: readonly Mention[],
  asking: Asking,
  { sender, actor }: Sending,
): Promise<Namer> {
  const { season, head } = await unit.league();
  const present = <Named extends Pick<Mention, 'team'>>(named: Named): Named => ({
    ...named,
    team: named.team && (findTeam(head.state, named.team) ?? named.team),
  });
  const inquiry = new Inquiry(season, mentions.map(present), asking);
  if (inquiry.questions.length > 0) throw unanswered(inquiry.questions, inquiry.code);
  if (inquiry.commands.length > 0)
    await unit.send(head.stream, inquiry.commands, { category: 'league', sender, actor });
  return mention => inquiry.nameOf(present(mention));
}

/** The same for a name that is typed into a game. The game takes the league's name, so the league need record nothing. */
export function identifyInGame(
  season: Season,
  { name, team }: Pick<Mention, 'name' | 'team'>,
  answers: Answers | undefined,
  mended: string | undefined,
): string {
  const mention = { name, team: team && (findTeam(season.state, team) ?? team) };
  const inquiry = new Inquiry(season, [mention], { from: 'game', answers, mended });
  if (inquiry.questions.length > 0) throw unanswered(inquiry.questions, inquiry.code);
  const meant = inquiry.nameOf(mention);
  // A name that the league would take for theirs anyway stays as it was typed.
  return bowlerKey(season.state, name) === keyOf(meant) ? name : meant;
}

/** The names in stored games, with the week and number that the games are to have. */
export function mentionsIn(
  records: readonly GameRecord[],
  { week, number }: { readonly week: number | undefined; readonly number: number | undefined },
): Mention[] {
  return records.flatMap(({ game, details, lines }) =>
    lines.flatMap(({ starter: name, teamName: team }) => {
      const night = week ?? details.week ?? details.playedOn ?? game;
      return name === null ? [] : [{ name, team, night, number: number ?? details.gameNumber ?? 1 }];
    }),
  );
}

class Inquiry {
  readonly commands: LeagueCommand[] = [];
  readonly questions: Question[] = [];
  /** Where a name as written would break a rule, the refusal has that rule's code. */
  code = 'league.doubtful-name';
  readonly #people: People;
  readonly #meant = new Map<string, Person>();

  constructor(
    private readonly season: Season,
    mentions: readonly Mention[],
    private readonly asking: Asking,
  ) {
    const people = (this.#people = new People(season, mentions));
    const unknown: Lines[] = [];
    for (const own of groupedBy(mentions, ({ name }) => keyOf(name)).values()) {
      const person = people.called(own[0].name);
      if (person) for (const each of own) addLine(person, each);
      else unknown.push(own);
    }
    for (const own of likeliestFirst(unknown)) {
      const person = this.#whoIsSpelt(own);
      for (const each of own) addLine(person, each);
    }
    if (asking.from === 'roster' || asking.from === 'stored games') return;
    for (const [place, own] of groupedBy(mentions, placeOf)) this.#meant.set(place, this.#whichNamesake(own));
  }

  nameOf(mention: Pick<Mention, 'name' | 'team'>): string {
    return (this.#meant.get(placeOf(mention)) ?? this.#people.called(mention.name))?.name ?? mention.name;
  }

  /** Settles a name that the league has not seen: it is a newcomer's, another spelling, or a bowler's right name. */
  #whoIsSpelt(own: Lines): Person {
    const [{ name, team }] = own;
    const people = this.#people;
    const isOther = (person: Person): boolean => person.name !== this.asking.mended;
    const alike = people.calledAlike(name).filter(isOther);
    const [only] = alike;
    if (only && alike.length === 1) return this.#addSpelling(only, name);

    // Nobody bowls beside themselves, so Jan and Jon in one game need no question.
    const isElsewhere = (person: Person): boolean => !own.some(each => person.lines.has(slotOf(each) ?? ''));
    const near = people.near(own[0]).filter(isElsewhere).filter(isOther);
    const predecessor = people.called(this.asking.predecessors?.get(keyOf(name)) ?? '');
    if (predecessor && near.includes(predecessor) && this.asking.update) return this.#rename(predecessor, name);
    const candidates = [...new Set([predecessor ?? [], alike, near].flat())].slice(0, mostOffered);
    if (candidates.length === 0) return people.add(name, team);

    const choices = candidates.flatMap(person => {
      const same: Option = [`same:${person.name}`, `This is ${person.name}`, () => this.#addSpelling(person, name)];
      const label = `${person.name} is really called ${name}`;
      const rename: Option = [`rename:${person.name}`, label, () => this.#rename(person, name)];
      if (this.asking.from === 'lanes' || this.asking.from === 'game') return [same];
      return person === predecessor ? [rename, same] : [same, rename];
    });
    const text = predecessor
      ? `The sheet now has ${name} where it had ${predecessor.name}. Who is ${name}?`
      : `${name} is new to the league, which has ${candidates.map(titleOf).join(' and ')}. Who is ${name}?`;
    const add = (): Person => people.add(name, team);
    return this.#ask(`name:${name}`, text, [...choices, ['new', `${name} is someone else`, add]]) ?? add();
  }

  /** Settles which of the bowlers who have a name is meant on one team. */
  #whichNamesake(own: Lines): Person {
    const [{ name: written, team }] = own;
    const { state } = this.season;
    const people = this.#people;
    const first = people.called(written) as Person;
    if (first.team === team) return first;
    const isShared = (name: string): boolean => isSameName(name, written) || isSameName(name, first.name);
    const told = state.identified.filter(({ name }) => isShared(name));
    const name = told[0]?.name ?? first.name;
    const remembered = team === null ? undefined : people.called(meantOn(state, name, team) ?? '');
    if (remembered) return remembered;

    // The secretary may have named a namesake by hand, in the way that the league would have.
    const others = [...told.map(({ bowler }) => bowler), `${name} (${team})`];
    const all = [...new Set([first, ...others.flatMap(other => people.called(other) ?? [])])];
    const [regular, another] = all.filter(it => it.team === team || (team !== null && it.teams.has(team)));
    if (all.length > 1 && regular && !another) return regular;
    const clash = this.#clashOf(first, own);
    if (all.length === 1 && !clash) return first;

    const remember = (person: Person): Person => {
      if (team === null) return person;
      this.commands.push({ type: 'EnterTeam', team }, { type: 'IdentifyBowler', name, team, bowler: person.name });
      return person;
    };
    const choices = (all.length === 1 && clash?.code ? [] : all).map((person): Option => [
      `same:${person.name}`,
      `This is ${titleOf(person)}`,
      () => remember(person),
    ]);
    const ownName = nameForNamesake(state, name, team);
    const add = (): Person => remember(people.called(ownName) ?? people.add(ownName, team));
    if (team !== null) choices.push(['new', `This is another ${name}, to be listed as ${ownName}`, add]);
    const facts = all.length === 1 && clash ? clash.facts : `The league has ${all.length} bowlers called ${name}.`;
    const text = `${facts} Who is the ${name} who bowls for ${team ?? 'no team'}?`;
    const chosen = this.#ask(`name:${name} (${team ?? 'no team'})`, text, choices);
    if (!chosen && all.length === 1 && clash?.code) this.code = clash.code;
    return chosen ?? first;
  }

  /** Why these lines may not be that bowler's: they have the same game for another team. A code says that they cannot. */
  #clashOf(person: Person, own: Lines): { facts: string; code?: string } | undefined {
    const { name } = person;
    for (const mention of own.filter(each => each.team !== null && !person.counted.has(lineOf(each)))) {
      const { team, night, number, match } = mention;
      // The line for their own team is surely theirs, or else the one that came first.
      const lines = person.lines.get(slotOf(mention) ?? '')?.filter(each => each.team !== null) ?? [];
      const other = lines.find(each => each.team === person.team) ?? lines[0];
      if (!other?.team || other.team === team) continue;
      const when = typeof night === 'number' ? `in week ${night}` : `on ${night}`;
      const scheduled = matchOf(weekOf(this.season.state, Number(night)), team)?.teams.includes(other.team);
      const isOpponent = match === undefined ? scheduled : match === other.match;
      if (this.asking.from === 'lanes') {
        const facts = `${name} is ${isOpponent ? 'in the line-up twice' : `bowling game ${number} for ${other.team}`}.`;
        return { facts, code: 'league.line-up' };
      }
      if (isOpponent)
        return {
          facts: `${name} is on both sides of ${other.team} against ${team} ${when}.`,
          code: 'league.both-sides',
        };
      if (!person.isSubstitute)
        return { facts: `${name} has game ${number} for ${other.team} and for ${team} ${when}.` };
    }
    return undefined;
  }

  /** Acts on the answer if there is one, and otherwise notes the question. */
  #ask(id: string, text: string, options: readonly Option[]): Person | undefined {
    const choices = options.map(([value, label]) => [value, label] as const);
    const asked = question(id, text, choices);
    const answer = answerTo(asked, this.asking.answers);
    const [, , act] = options.find(([value]) => value === answer) ?? [];
    if (!act && !this.questions.some(each => each.id === asked.id)) this.questions.push(asked);
    return act?.();
  }

  #addSpelling(person: Person, spelling: string): Person {
    this.commands.push({ type: 'AddSpelling', bowler: person.name, spelling });
    this.#people.spell(person, spelling);
    return person;
  }

  #rename(person: Person, name: string): Person {
    const by = this.asking.from === 'sheet' ? 'Score sheet' : 'Secretary';
    this.commands.push({
      type: 'RenameBowler',
      bowler: person.name,
      name,
      by,
      reason: 'The name was written wrongly.',
    });
    this.#people.spell(person, name);
    person.name = name;
    return person;
  }
}

type Option = readonly [value: string, label: string, act: () => Person];
type Lines = Group<Mention>;

/** Of a newcomer's spellings, the one that is settled first becomes their name: a tidy one, and then the commonest. */
function likeliestFirst(groups: readonly Lines[]): Lines[] {
  const untidy = ([{ name }]: Lines): number =>
    Number(name !== name.normalize('NFKC') || /^\p{P}|[.,;:*]$/u.test(name));
  return groups.toSorted((a, b) => untidy(a) - untidy(b) || b.length - a.length);
}

function placeOf({ name, team }: Pick<Mention, 'name' | 'team'>): string {
  return JSON.stringify([keyOf(name), team]);
}

function titleOf({ name, team }: Person): string {
  return team === null || name.endsWith(`(${team})`) ? name : `${name} of ${team}`;
}
