import { perfectScore } from '../../../domain/bowling/scoring.js';
import { comparable, quote } from './cells.js';
import { isDate } from './dates.js';
import type { Entry } from './entries.js';
import { entriesOf, runsOf, type Outline } from './outline.js';
import { plainForm } from './spellings.js';
import { isLikelyScore, parseScore, standInOf } from './totals.js';

interface OtherTable {
  readonly games: readonly Outline[];
  readonly doubt: string;
  /** There is nothing to ask: these are numbers about the games above. */
  readonly isNoGame?: boolean;
}

/** The blocks of bare scores that do not make sense as more of the same table. */
export function otherTables(all: readonly Outline[]): OtherTable[] {
  const blocks = runsOf(
    all.filter(({ entry }) => entry && !standInOf(entry.fields)),
    (game, before) => game.block !== before.block || (game.line !== before.line && shapeOf(game) !== shapeOf(before)),
  );
  const model = blocks.find(games => !areOdd(games))?.[0];
  const main = all.find(({ entry }) => !entry)?.block ?? model?.block;
  /** The table's scores so far, by `occasionOf`. */
  const seen = new Map<string, number>();
  /** Whether the table itself gives a bowler several scores for one occasion, as an undated list does. */
  let recurs = false;

  function isFarOff(game: Outline): boolean {
    const [score, above] = [scoreOf(game) ?? 0, seen.get(occasionOf(game))];
    return above !== undefined && (score < above / 3 || score > perfectScore);
  }

  function doubtAbout(games: readonly Outline[], first: Outline): string | undefined {
    const { block } = first;
    const again = most(games, game => seen.has(occasionOf(game)));
    // With nothing to set them apart, other bowlers' rows are more of the table, whatever they hold.
    if (!main || (block === main && !again)) return undefined;
    const numbers = entriesOf(games.slice(0, 3)).map(({ fields }) => fields.total);
    if (games[1] && areOdd(games))
      return `${again ? 'the bowlers come again with' : 'there are'} numbers such as ${numbers.join(', ')}, which are not like the scores of games`;
    if ((block?.isForeign && !main.isForeign) || block?.layout !== main.layout)
      return 'the columns are not those of the rest';
    if (again && block !== main && (block?.title || !recurs))
      return 'the same bowlers come again, with nothing to say that it is another night';
    const lacking = model && filledIn(model).find(field => !filledIn(first).includes(field));
    const isSetApart =
      !!block?.title || (games.at(-1)?.line !== first.line && (block !== main || lacking === 'series'));
    return lacking && isSetApart && block?.when === main.when
      ? `there is no ${lacking}, unlike in the rows above`
      : undefined;
  }

  return blocks.flatMap((games): OtherTable[] => {
    const title = games[0]?.block?.title;
    const doubt = games[0] && doubtAbout(games, games[0]);
    if (doubt && !title) return [{ games, doubt }];
    if (doubt && title) return [{ games, doubt: `under ${quote(title)} ${doubt}`, isNoGame: most(games, isFarOff) }];
    recurs ||= new Set(games.map(game => occasionOf(game))).size < games.length;
    for (const game of games)
      for (const occasion of [occasionOf(game), occasionOf(game, {})]) seen.set(occasion, scoreOf(game) ?? 0);
    return [];
  });
}

/** Which of these the row has, in a form that can be read. */
function filledIn({ entry }: Outline): string[] {
  const { date = '', week = '', series = '' } = entry?.fields ?? {};
  const fields = { date: isDate(date), week: /\d/.test(week), series: /\d/.test(series) };
  return Object.entries(fields).flatMap(([field, isFilled]) => (isFilled ? [field] : []));
}

function shapeOf(game: Outline): string {
  return [isOddRow(game), ...filledIn(game)].join();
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

function most<Item>(items: readonly Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 2 > items.length;
}
