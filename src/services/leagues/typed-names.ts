import type { BowlingCommand } from '../../domain/bowling/commands.js';
import { bowlerKey, findTeam } from '../../domain/league/state.js';
import type { Answers } from '../../errors/question.js';
import type { Season } from '../../projections/league/season.js';
import { job } from '../../runtime/job.js';
import { requireFree } from './clashes.js';
import { identifyInGame } from './identify.js';
import { LeagueReader } from './reader.js';

/** A command that brings a name into a game of a league. */
export interface TypedName {
  readonly league: string;
  readonly game: string;
  readonly command: BowlingCommand;
  readonly answers: Answers | undefined;
}

/** Only the league's games know all its bowlers, so this runs in the thread that keeps them. */
export const settleName = job({
  needs: { leagues: LeagueReader },
  run: async ({ league, game, command, answers }: TypedName, { leagues }): Promise<BowlingCommand> =>
    withLeaguesName((await leagues.load(league)).season, game, command, answers),
});

/** The name that a command brings into a game, if any. The command need not have been parsed. */
export function nameTypedIn(command: unknown): string | undefined {
  const { type, bowler, name } = Object(command) as Record<string, unknown>;
  const typed = type === 'AdmitBowler' ? bowler : name;
  return typeof typed === 'string' ? typed : undefined;
}

/** The command with the league's name for the bowler whom it brings in. If that takes a guess, it refuses with a question. */
export function withLeaguesName(
  season: Season,
  game: string,
  command: BowlingCommand,
  answers: Answers | undefined,
): BowlingCommand {
  const typed = nameTypedIn(command);
  if (typed === undefined) return command;
  const { bowler, teamName } = command as { readonly bowler?: string; readonly teamName?: string | null };
  const lines = season.weeks.flatMap(week => week.lines.filter(each => each.game === game));
  const line = lines.find(each => each.line === bowler);
  const isAmendment = command.type === 'AmendGame';
  // A line that is in the game already, or is to be a vacancy, brings nobody in.
  if (typed === bowler && line) return command;
  if (isAmendment && (command.vacant ?? line?.kind === 'vacant')) return command;

  const mention = { name: typed, team: teamName ?? line?.team ?? null };
  const mended = isAmendment && !command.thisGameOnly ? line?.bowler : undefined;
  const name = identifyInGame(season, mention, answers, mended && isOnlyIn(season, mended, game) ? mended : undefined);
  // Names may be swapped one amendment at a time, and a line that is begun stays its starter's.
  const [first] = lines;
  const isBegun = season.games.get(game)?.lines.some(each => each.name === bowler && each.frames > 0);
  if (first && !isAmendment && !isBegun && lines.every(each => each.line !== name)) {
    const { state } = season;
    const team = mention.team && (findTeam(state, mention.team) ?? null);
    const known = season.bowlers.get(bowlerKey(state, name))?.name ?? name;
    requireFree(season, first.week, { bowler: known, team, number: first.number });
  }
  return command.type === 'AdmitBowler' ? { ...command, bowler: name } : ({ ...command, name } as BowlingCommand);
}

/** Whether the league knows a bowler by this game alone. */
function isOnlyIn({ bowlers }: Season, name: string, game: string): boolean {
  const { entry, nights = [] } = [...bowlers.values()].find(each => each.name === name) ?? {};
  return !entry && nights.every(({ lines }) => lines.every(line => line.game === game));
}
