import { hash } from 'node:crypto';
import { perfectScore } from '../../../domain/bowling/scoring.js';
import { answerTo, question, type Answers, type Question } from '../../../errors/question.js';
import type { Block } from './blocks.js';
import { comparable, quote } from './cells.js';
import type { Entry } from './entries.js';
import { plainForm } from './spellings.js';
import { isLikelyScore, parseScore, standInOf } from './totals.js';

/** As much of a game as it takes to see whether it belongs with the rest. */
export interface Outline {
  /** Its place among the file's entries. */
  readonly index: number;
  readonly line: number;
  readonly block: Block | undefined;
  readonly season: string | undefined;
  /** Equal for games that are written alike. Null for one that is free to come twice. */
  readonly wording: string | null;
  /** How many games in a row cannot be the same by chance. */
  readonly beyondChance: number;
  /** Only for a bare score, which has no balls to show that it is a game. */
  readonly entry?: Entry;
}

/** What is done with the parts of a file that are in doubt. */
export interface Plan {
  readonly questions: Question[];
  /** Why an entry is left out, by its index. */
  readonly skipped: Map<number, string>;
  /** The week of an entry whose title gives another. */
  readonly weeks: Map<number, string>;
}

/** Whether all these games are stored already, which shows that they were read this way before. */
type Precedent = (entries: readonly Entry[]) => Promise<boolean>;

export function outline(entry: Entry, index: number): Outline {
  const { line, block, fields, frames, night, weekIsTitle } = entry;
  const isBare = frames.length === 0 && !fields.marks;
  const week = weekIsTitle ? undefined : fields.week;
  // An import itself skips the repeat of a row that can be only one game.
  const isDefinite = fields.id ?? (fields.game && (fields.date ?? (night || !isBare ? week : undefined)));
  const wording = (): string => hash('sha1', JSON.stringify([{ ...fields, week }, frames, night?.scores]));
  return {
    index,
    line,
    block,
    season: fields.season,
    wording: isDefinite || standInOf(fields) ? null : wording(),
    beyondChance: night ? 3 : isBare ? 4 : 2,
    ...(isBare && { entry }),
  };
}

/** Each step looks at what the one before has kept, so a question may wait for the answer to another. */
export async function planParts(all: readonly Outline[], answers: Answers, isStored: Precedent): Promise<Plan> {
  const plan: Plan = { questions: [], skipped: new Map(), weeks: new Map() };
  const kept = (): Outline[] => all.filter(({ index }) => !plan.skipped.has(index));
  const skip = (games: readonly Outline[], reason: string): void =>
    games.forEach(({ index }) => plan.skipped.set(index, reason));
  function settle(games: readonly Outline[], doubt: string, group: 'repeats' | 'tables', isOneOfMany: boolean): void {
    const { line, block } = games[0] ?? {};
    const own = question([block?.worksheet, `line-${line}`].filter(Boolean).join(':'), `${linesOf(games)} ${doubt}`, [
      ['skip', 'Leave them out'],
      ['read', 'Store them as more games'],
    ]);
    const every = question(group, '', [
      ['skip', `Leave out all such ${group}`],
      ['read', `Store all such ${group}`],
    ]);
    const answer = answerTo(own, answers) ?? answerTo(every, answers);
    if (answer === 'skip') skip(games, 'You chose to leave this row out.');
    if (!answer && plan.questions.length === 0)
      plan.questions.push({ ...own, choices: [...own.choices, ...(isOneOfMany ? every.choices : [])] });
  }

  const repeats = repeatsIn(all);
  for (const games of repeats)
    settle(games, 'the same bowlers and scores come a second time. Were they bowled again?', 'repeats', !!repeats[1]);

  const repeated = new Set(repeats.flat());
  const tables = otherTables(all.filter(game => !repeated.has(game)));
  for (const { games, doubt, isNoGame } of tables) {
    if (isNoGame) skip(games, `The table has ended before this row: ${doubt}.`);
    else if (!(await isStored(entriesOf(games))))
      settle(games, `${doubt}. Is this a second table, or are these more games?`, 'tables', !!tables[1]);
  }
  if (plan.questions.length === 0) await planWeeks(kept(), plan, answers, isStored);
  return plan;
}

/** The runs of games that are written just as an earlier run is. */
function repeatsIn(all: readonly Outline[]): Outline[][] {
  const firstEnds = new Map<string, number>();
  const runs: Outline[][] = [];
  let covered = 0;
  for (const [at, { beyondChance }] of all.entries()) {
    const start = at + 1 - beyondChance;
    const wordings = all.slice(Math.max(0, start), at + 1).map(({ wording }) => wording);
    if (start < 0 || wordings.includes(null) || new Set(wordings).size < 2) continue;
    const firstEnd = firstEnds.get(wordings.join()) ?? at;
    firstEnds.set(wordings.join(), firstEnd);
    if (firstEnd >= start) continue;
    if (start > covered || runs.length === 0) runs.push([]);
    runs.at(-1)?.push(...all.slice(Math.max(start, covered), at + 1));
    covered = at + 1;
  }
  return runs;
}

interface OtherTable {
  readonly games: readonly Outline[];
  readonly doubt: string;
  /** There is nothing to ask: these are numbers about the games above. */
  readonly isNoGame?: boolean;
}

/** The blocks of bare scores that do not make sense as more of the same table. */
function otherTables(all: readonly Outline[]): OtherTable[] {
  const blocks = runsOf(
    all.filter(({ entry }) => entry && !standInOf(entry.fields)),
    (game, before) => game.block !== before.block || (game.line !== before.line && isOddRow(game) !== isOddRow(before)),
  );
  const main = all.find(({ entry }) => !entry)?.block ?? blocks.find(games => !areOdd(games))?.[0]?.block;
  const seen = new Map<string, number>();
  /** Whether the table itself gives a bowler several scores for one occasion, as an undated list does. */
  let recurs = false;
  const isFarOff = (game: Outline): boolean => {
    const [score, above] = [scoreOf(game) ?? 0, seen.get(occasionOf(game))];
    return above !== undefined && (score < above / 3 || score > perfectScore);
  };
  return blocks.flatMap((games): OtherTable[] => {
    const { block } = games[0] ?? {};
    const under = block?.title ? `under ${quote(block.title)} ` : '';
    const again = most(games, game => seen.has(occasionOf(game)));
    const numbers = entriesOf(games.slice(0, 3)).map(({ fields }) => fields.total);
    const isApart = !!block?.title || !recurs;
    if (main && games[1] && areOdd(games)) {
      const doubt = `${under}${again ? 'the bowlers come again with' : 'there are'} numbers such as ${numbers.join(', ')}, which are not like the scores of games`;
      // One child's row among the adults' is no table.
      if (again || block !== main) return [{ games, doubt, isNoGame: !!under && most(games, isFarOff) }];
    }
    if (main && ((block?.isForeign && !main.isForeign) || block?.layout !== main.layout))
      return [{ games, doubt: `${under}the columns are not those of the rest` }];
    if (again && isApart && block !== main)
      return [{ games, doubt: `${under}the same bowlers come again, with nothing to say that it is another night` }];
    recurs ||= new Set(games.map(game => occasionOf(game))).size < games.length;
    for (const game of games)
      for (const occasion of [occasionOf(game), occasionOf(game, {})]) seen.set(occasion, scoreOf(game) ?? 0);
    return [];
  });
}

/** Who bowled, and when. A second table often leaves out the day, so a game is also known without it. */
function occasionOf({ entry, block }: Outline, when: Entry['fields'] = entry?.fields ?? {}): string {
  const { name, team, game } = entry?.fields ?? {};
  const day = [when.season, when.league, when.date, when.week, when.set];
  return comparable(JSON.stringify([plainForm(name ?? team), game, block?.when, ...day]));
}

function scoreOf({ entry }: Outline): number | undefined {
  return parseScore(entry?.fields.total ?? '');
}

function areOdd(games: readonly Outline[]): boolean {
  return most(games, game => !isLikelyScore(scoreOf(game)));
}

function isOddRow({ entry }: Outline): boolean {
  const scores = entry?.night?.scores ?? [];
  return scores.length > 1 && !scores.some(({ pins }) => isLikelyScore(pins));
}

/** A file that grows each week under a new title still holds the weeks before, which that title does not name. */
async function planWeeks(all: readonly Outline[], plan: Plan, answers: Answers, isStored: Precedent): Promise<void> {
  const games = all.filter(({ entry }) => entry?.weekIsTitle && !entry.fields.set);
  const [title, another] = new Set(games.map(({ entry }) => entry?.fields.week));
  const last = Number(title);
  let bowled = new Set<string>();
  const rounds = runsOf(games, (game, before) => {
    bowled.add(bowlerOf(before));
    const isAgain = game.line !== before.line && bowled.has(bowlerOf(game)) && !standInOf(game.entry?.fields ?? {});
    if (isAgain) bowled = new Set();
    return isAgain;
  });
  if (another || !rounds[1] || last < 2) return;

  const first = last - rounds.length + 1;
  const inWeeks = rounds.flatMap((round, at) => round.map(game => ({ ...game, week: String(first + at) })));
  const asked = question(
    'weeks',
    `${linesOf(rounds[1])} bowlers come again under the title of week ${last}. Which weeks does the file hold? A week column would say so for good.`,
    [
      ...(first > 0 ? [['each', `Weeks ${first} to ${last}, one after the other`] as const] : []),
      ['one', `Only week ${last}`],
    ],
  );
  const earlier = inWeeks.flatMap(({ entry, week }) => (entry && Number(week) < last ? [inWeek(entry, week)] : []));
  const answer =
    answerTo(asked, answers) ??
    (first > 0 && (await isStored(earlier)) ? 'each' : (await isStored(entriesOf(games))) && 'one');
  if (!answer) plan.questions.push(asked);
  if (answer === 'each') for (const { index, week } of inWeeks) plan.weeks.set(index, week);
}

export function inWeek(entry: Entry, week: string | undefined): Entry {
  return week ? { ...entry, fields: { ...entry.fields, week } } : entry;
}

function bowlerOf({ entry }: Outline): string {
  return `${plainForm(entry?.fields.name)} ${plainForm(entry?.fields.team)}`;
}

function entriesOf(games: readonly Outline[]): Entry[] {
  return games.flatMap(({ entry }) => entry ?? []);
}

function linesOf(games: readonly Outline[]): string {
  const [first, last] = [games[0], games.at(-1)];
  const worksheet = first?.block?.worksheet;
  const lines = first?.line === last?.line ? `line ${first?.line}` : `lines ${first?.line} to ${last?.line}`;
  return `In ${lines}${worksheet ? ` of the worksheet ${quote(worksheet)}` : ''},`;
}

function most<Item>(items: readonly Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 2 > items.length;
}

function runsOf<Item>(items: readonly Item[], startsAnew: (item: Item, before: Item) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const before = runs.at(-1)?.at(-1);
    if (before === undefined || startsAnew(item, before)) runs.push([]);
    runs.at(-1)?.push(item);
  }
  return runs;
}
