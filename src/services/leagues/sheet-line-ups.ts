import { answerTo, question, unanswered, type Answers } from '../../errors/question.js';
import { count } from '../../projections/count.js';
import type { Season } from '../../projections/league/season.js';

const mostNamed = 3;

/** Asks before a sheet leaves one team with fewer bowlers than its opponents, since most often a row was forgotten. */
export function requireEvenTeams(before: Season, after: Season, answers: Answers | undefined): void {
  if (after === before) return;
  const known = unevenGames(before);
  const fresh = [...unevenGames(after)].filter(([key]) => !known.has(key)).map(([, game]) => game);
  // A match is told of once, by its first such game.
  const sentences = fresh.filter(({ match }, at) => match !== fresh[at - 1]?.match).map(({ sentence }) => sentence);
  if (sentences.length === 0) return;
  const others = sentences.length - mostNamed;
  const text = [
    ...sentences.slice(0, mostNamed),
    ...(others > 0 ? [`The teams are uneven in ${others} more of the matches.`] : []),
    'If a score is missing, add it to the sheet, with A for an absent bowler or V for a vacancy. Otherwise:',
  ].join(' ');
  const asked = question('line-ups', text, [['uneven', 'Count the teams as they are']]);
  if (!answerTo(asked, answers)) throw unanswered([asked], 'league.line-up');
}

/** The games in which both teams have lines, and one has more. */
function unevenGames({ weeks }: Season): Map<string, { match: object; sentence: string }> {
  const found = new Map<string, { match: object; sentence: string }>();
  for (const match of weeks.flatMap(({ matches }) => matches)) {
    for (const number of new Set(match.sides[0]?.lines.map(line => line.number))) {
      const [fewer, more] = match.sides
        .map(({ team, lines }) => ({ team, size: lines.filter(line => line.number === number).length }))
        .sort((a, b) => a.size - b.size);
      if (!fewer || !more || fewer.size === 0 || fewer.size === more.size) continue;
      const sentence = `In game ${number} of week ${match.week}, ${more.team} have ${count(more.size, 'bowler')} and ${fewer.team} ${fewer.size}.`;
      found.set(JSON.stringify([match.week, number, fewer, more]), { match, sentence });
    }
  }
  return found;
}
