import { answerTo, question, type Answers, type Question } from '../../../errors/question.js';
import { quote } from './cells.js';
import type { Entry } from './entries.js';
import { otherTables } from './other-tables.js';
import { entriesOf, runsOf, type Outline } from './outline.js';
import { plainForm } from './spellings.js';
import { standInOf } from './totals.js';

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

function linesOf(games: readonly Outline[]): string {
  const [first, last] = [games[0], games.at(-1)];
  const worksheet = first?.block?.worksheet;
  const lines = first?.line === last?.line ? `line ${first?.line}` : `lines ${first?.line} to ${last?.line}`;
  return `In ${lines}${worksheet ? ` of the worksheet ${quote(worksheet)}` : ''},`;
}
