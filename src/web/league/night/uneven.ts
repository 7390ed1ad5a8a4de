import { answerTo, question, unanswered, type Answers } from '../../../errors/question.js';
import { count } from '../../../projections/count.js';

/**
 * Refuses with a question if one team has fewer bowlers than the other, since most often someone was forgotten. Gives
 * the number of vacancies to add to each team.
 */
export function vacanciesFor(
  sides: readonly { readonly team: string; readonly bowlers: number }[],
  games: string,
  answers: Answers,
): Map<string, number> {
  const [fewer, more] = sides.toSorted((a, b) => a.bowlers - b.bowlers);
  if (!fewer || !more || fewer.bowlers === 0 || fewer.bowlers === more.bowlers) return new Map();
  const missing = more.bowlers - fewer.bowlers;
  const asked = question(
    `line-up:${games}`,
    `In ${games}, ${more.team} have ${count(more.bowlers, 'bowler')} and ${fewer.team} ${fewer.bowlers}. If someone was absent, mark that. Otherwise:`,
    [
      ['vacant', `Give ${fewer.team} ${missing === 1 ? 'a vacancy' : `${missing} vacancies`}`],
      ['uneven', `Count ${more.bowlers} against ${fewer.bowlers}`],
    ],
  );
  const answer = answerTo(asked, answers);
  if (!answer) throw unanswered([asked], 'league.line-up');
  return new Map(answer === 'vacant' ? [[fewer.team, missing]] : []);
}
