import type { Sending } from '../../commands/handler.js';
import type { LeagueCommand } from '../../domain/league/commands.js';
import { mayBeSlip, wordsOf } from '../../domain/league/spelling.js';
import { bowlerKey, findTeam } from '../../domain/league/state.js';
import { answerTo, question, unanswered, type Answers, type Question } from '../../errors/question.js';
import { bySheet } from '../../files/sheets/stored-line.js';
import { isBye } from './pairing.js';
import { groupedBy, teamNamer } from './people.js';
import type { Written } from './sheet-names.js';
import type { UnitOfWork } from './unit-of-work.js';

/**
 * Asks about each new team of a sheet that may be another under a slip or a new name, which would split its points.
 * The answer becomes a former name of the team, so that it is not asked twice.
 */
export async function identifyTeams(
  unit: UnitOfWork,
  written: readonly Written[],
  answers: Answers | undefined,
  { sender, actor }: Sending,
): Promise<void> {
  const { season, head } = await unit.league();
  const { state } = season;
  const called = teamNamer(season);
  const rows = written.map(({ name, teamName, opponent, week, playedOn }) => ({
    bowler: bowlerKey(state, name),
    team: teamName && called(teamName),
    opponent: opponent && !isBye(opponent) ? called(opponent) : undefined,
    night: week ?? playedOn,
  }));
  const byTeam = groupedBy(rows, ({ team }) => team);
  const rowsOf = (team: string): typeof rows => byTeam.get(team) ?? [];
  const newcomers = [...new Set(rows.flatMap(({ team, opponent }) => [team ?? [], opponent ?? []].flat()))]
    .filter(team => findTeam(state, team) === undefined)
    .sort((a, b) => rowsOf(b).length - rowsOf(a).length);

  function mayBe(team: string, other: string): boolean {
    const bowlers = new Set(rowsOf(team).map(({ bowler }) => bowler));
    const nights = new Set(rowsOf(team).map(({ night }) => night));
    if (rowsOf(team).some(({ opponent }) => opponent === other)) return false;
    const isSlip = mayBeSlip(wordsOf(team), wordsOf(other));
    // Pin Pals and Pin Gals, who come in one sheet with bowlers of their own, need no question.
    if (!state.teams.includes(other))
      return isSlip && (bowlers.size === 0 || rowsOf(other).some(({ bowler }) => bowlers.has(bowler)));
    const theirs = [...bowlers].filter(bowler => season.bowlers.get(bowler)?.team === other).length;
    const isBeside = rowsOf(other).some(({ night }) => nights.has(night));
    return isSlip || (theirs > 1 && theirs * 2 > bowlers.size && !isBeside);
  }

  const known = [...state.teams];
  const questions: Question[] = [];
  const commands: LeagueCommand[] = [];
  for (const team of newcomers) {
    const candidates = known.filter(other => mayBe(team, other));
    const asked = question(`team:${team}`, `Is ${team} a new team, or is it ${candidates.join(' or ')}?`, [
      ...candidates.flatMap(other => [
        [`same:${other}`, `This is ${other}`] as const,
        [`rename:${other}`, `The team ${other} is now called ${team}`] as const,
      ]),
      ['new', `${team} is another team`],
    ]);
    const answer = candidates.length > 0 ? answerTo(asked, answers) : 'new';
    const other = answer?.slice(answer.indexOf(':') + 1) ?? '';
    if (!answer) questions.push(asked);
    else if (answer === 'new') known.push(team);
    else {
      const [from, name] = answer.startsWith('same:') ? [team, other] : [other, team];
      commands.push({ type: 'EnterTeam', team: from });
      if (from === team) commands.push({ type: 'EnterTeam', team: name });
      commands.push({ type: 'RenameTeam', team: from, name, ...bySheet });
    }
  }
  if (questions.length > 0) throw unanswered(questions, 'league.doubtful-name');
  if (commands.length > 0) await unit.send(head.stream, commands, { category: 'league', sender, actor });
}
