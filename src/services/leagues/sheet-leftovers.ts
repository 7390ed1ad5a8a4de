import type { Sending } from '../../commands/handler.js';
import { slicesOf } from '../../concurrency/slices.js';
import { limits } from '../../domain/league/settings.js';
import { bowlerKey, findTeam, weekOf, weekWith, type LeagueState } from '../../domain/league/state.js';
import { answerTo, question, unanswered, type Question } from '../../errors/question.js';
import type { ImportOptions } from '../../files/import-report.js';
import { bySheet } from '../../files/sheets/stored-line.js';
import type { Season } from '../../projections/league/season.js';
import type { CountedLine } from '../../projections/league/view.js';
import type { Notice } from './counting.js';
import { groupedBy } from './people.js';
import { inWeeks, type Intake } from './placing.js';
import type { UnitOfWork } from './unit-of-work.js';

type Line = Pick<CountedLine, 'game' | 'week' | 'team' | 'bowler' | 'line' | 'kind' | 'score'>;

/** Whether a game came from a sheet's row, and not from a recap or the lanes. */
export function isFromSheet(state: LeagueState, { week, game }: CountedLine): boolean {
  const placement = weekOf(state, week).games.get(game);
  return !placement?.position && placement?.lines.length === 1;
}

/**
 * Deals with the scores that a mended sheet no longer has, before its `intakes` are taken. Where new rows may stand for
 * them, so that a night would count twice, it asks. Those rows are not new next time, so it asks only once.
 */
export async function settleLeftovers(
  unit: UnitOfWork,
  games: ReadonlySet<string>,
  intakes: readonly Intake[],
  { answers, update }: Pick<ImportOptions, 'answers' | 'update'>,
  { sender, actor }: Sending,
): Promise<Notice[]> {
  const { season, head } = await unit.league();
  const lines = season.weeks.flatMap(week => week.lines);
  const again = lines.filter(({ game }) => games.has(game));
  const added = new Set(newLines(season, intakes));
  const weeksAgain = new Set(again.map(({ week }) => week));
  const nights = groupedBy<Line, string>([...again, ...added], nightOf);
  const newScores = groupedBy([...added], scoreOf);
  const isTyped = ({ game, finished }: CountedLine): boolean =>
    finished && season.games.get(game)?.lines.length === 1 && season.games.get(game)?.lines[0]?.frames === 0;
  // A sheet may not contradict what was typed for a bowler: that is refused when its games are taken.
  const isContradicted = (line: CountedLine): boolean =>
    !!nights.get(nightOf(line))?.some(each => added.has(each) && each.bowler === line.bowler);
  const others = lines
    .filter(({ game }) => !games.has(game))
    .filter(line => isFromSheet(season.state, line) || (isTyped(line) && !isContradicted(line)));

  const notices: Notice[] = [];
  const doubts: { gone: CountedLine[]; doubt: string }[] = [];
  for (const [night, gone] of groupedBy(others, nightOf)) {
    const [{ week, team }] = gone;
    const tonight = weeksAgain.has(week) ? nights.get(night) : undefined;
    const fresh = tonight?.filter(line => added.has(line)) ?? [];
    const copy = newScores
      .get(scoreOf(gone[0]))
      ?.find(first => gone.every(line => newScores.get(scoreOf(line))?.some(each => each.week === first.week)));
    const isMoved =
      copy && new Set(gone.map(({ score }) => score)).size > 2 && (copy.week === week || !nights.has(night));
    if (fresh.length > 0) doubts.push({ gone, doubt: `It has new scores of ${namesIn(fresh)} there.` });
    else if (isMoved && (update || weeksAgain.size > 0 || copy.week === week))
      doubts.push({
        gone,
        doubt: `It has the same scores ${copy.week === week ? 'under another date' : `in week ${copy.week}`}.`,
      });
    else if (isMoved)
      notices.push({
        game: copy.game,
        message: `Week ${week} has the same scores of ${namesIn(gone)}, and both count.`,
      });
    else if (tonight && team !== null && !gone.every(line => line.kind === 'vacant')) {
      const ids = gone.map(({ game }) => game).join(', ');
      const message = `Scores of ${namesIn(gone)} in week ${week} were not read from the sheet, and still count. If they should not, void their games (${ids}).`;
      notices.push({ game: tonight[0].game, message });
    }
  }

  const questions: Question[] = [];
  const struck: string[] = [];
  for (const [week, some] of groupedBy(doubts, ({ gone }) => gone[0]?.week)) {
    const gone = some.flatMap(each => each.gone);
    const why = [...new Set(some.map(({ doubt }) => doubt))].join(' ');
    const text = `The league counts scores of ${namesIn(gone)} in week ${week} that are not in the sheet. ${why} Do the old ones still count?`;
    const asked = question(`missing-${week}`, text, [
      ['void', 'No, void them'],
      ['keep', 'Yes, count both'],
    ]);
    const answer = answerTo(asked, answers);
    if (!answer) questions.push(asked);
    if (answer === 'void') struck.push(...gone.map(({ game }) => game));
  }
  if (questions.length > 0) throw unanswered(questions);

  const [by, reason] = [bySheet.by, 'The score sheet no longer has this score.'];
  for (const batch of slicesOf(struck, limits.linesACommand)) {
    const release = { type: 'ReleaseGames', games: batch, by, reason };
    await unit.send(head.stream, [release], { category: 'league', sender, actor });
    for (const game of batch)
      await unit.send(game, [{ type: 'AbandonGame', reason }], { sender, actor, via: 'leftover' });
  }
  return notices;
}

/** The lines of the games that do not count yet, as they will count. */
function newLines({ state, bowlers }: Season, intakes: readonly Intake[]): Line[] {
  return inWeeks(state, intakes).flatMap(([week, some]) =>
    some
      .filter(({ record }) => weekWith(state, record.game) === undefined)
      .flatMap(({ record: { game, lines } }) =>
        lines.map(({ name, starter, teamName, kind, score }) => {
          const known = bowlers.get(bowlerKey(state, name));
          const team = teamName === null ? known?.entry?.team : (findTeam(state, teamName) ?? teamName);
          return { game, week, team: team ?? null, bowler: starter && (known?.name ?? name), line: name, kind, score };
        }),
      ),
  );
}

function nightOf({ week, team }: Line): string {
  return JSON.stringify([week, team]);
}

function scoreOf({ bowler, kind, score }: Line): string {
  return JSON.stringify([bowler, kind === 'bowled' ? score : kind]);
}

function namesIn(lines: readonly Line[]): string {
  const names = [...new Set(lines.map(({ bowler, line }) => bowler ?? line))];
  return new Intl.ListFormat('en-GB').format(names.length > 6 ? [...names.slice(0, 5), 'others'] : names);
}
