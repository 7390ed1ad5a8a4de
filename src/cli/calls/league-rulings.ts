import { Option, type Command } from 'commander';
import type { GamesToCount } from '../../services/leagues/service.js';
import type { Signed } from '../../domain/bowling/commands.js';
import type { Ruling } from '../../domain/league/commands.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { BowlingView } from '../../projections/bowling/view.js';
import { wrongUsage } from '../failures.js';
import { answering, examples, number, signed } from '../options.js';
import type { Session } from '../session.js';
import { ballsOfFrame } from '../typed-balls.js';
import { act, send, tell, type Rehearsed } from './league-acts.js';

interface CorrectFlags extends Signed, Rehearsed {
  readonly week: number;
  readonly game: number;
  readonly team?: string;
  readonly total?: number;
  readonly frame?: number;
  readonly marks?: string;
}

type RulingFlags = Omit<Ruling, 'team'> & Rehearsed;

export function declareRulings(league: Command, session: Session): void {
  league
    .command('close')
    .description("end a week's lane links, so that only an official can change its scores")
    .argument('<league>')
    .requiredOption('--week <week>', 'the week', number)
    .action(async (name: string, { week }: { week: number }) => {
      const grants = await (await session.book()).leagues.closeWeek(name, week);
      await session.show({ grants }, () => [`Week ${week} is closed, and its lane links no longer score.`]);
    });

  answering(
    act(league, 'take', "make stored games count; with none given, every official's game that names the league"),
  )
    .argument('[game...]')
    .option('--week <week>', 'if not the week or the date that they state', number)
    .option('--number <number>', 'which game of the night, if not the one that they state', number)
    .action((name: string, games: string[], { dryRun, answer, ...flags }: GamesToCount & Rehearsed) =>
      tell(session, { dryRun, answer }, (leagues, options) =>
        leagues.take(name, { ...flags, games: games.length > 0 ? games : undefined }, options),
      ),
    );

  signed(act(league, 'release', 'make games no longer count'))
    .argument('<game...>')
    .action(async (name: string, given: string[], flags: Signed & Rehearsed) => {
      const games = [];
      for (const game of given) games.push((await session.find(game)).game);
      await send(session, name, { type: 'ReleaseGames', games, ...flags });
    });

  signed(act(league, 'correct', "correct a bowler's game, and show all that this changes"))
    .argument('<bowler>')
    .requiredOption('--week <week>', 'its week', number)
    .requiredOption('--game <number>', 'which game of the night', number)
    .option('--team <team>', 'for a substitute who bowled for two teams that week')
    .addOption(new Option('--total <pins>', 'the right total').argParser(number).conflicts(['frame', 'marks']))
    .option('--frame <frame>', 'of a game with balls: the frame to replace', number)
    .option('--marks <marks>', 'that frame as it should be')
    .addHelpText(
      'after',
      examples(
        'league correct Thursday Ann --week 3 --game 2 --total 180 --by Kim --reason misread --dry-run',
        'league correct Thursday Ann --week 4 --game 1 --frame 3 --marks 8/ --by Kim --reason "the 10 pin fell"',
      ),
    )
    .action((name: string, bowler: string, flags: CorrectFlags) => correct(session, name, bowler, flags));

  signed(act(league, 'rename', 'rename a bowler, or merge them with one who has that name'))
    .argument('<old>')
    .argument('<new>')
    .option('--team', 'the names are teams')
    .action((name: string, old: string, now: string, { team, ...flags }: Signed & Rehearsed & { team?: true }) =>
      send(session, name, {
        ...(team ? { type: 'RenameTeam', team: old } : { type: 'RenameBowler', bowler: old }),
        name: now,
        ...flags,
      }),
    );

  signed(act(league, 'separate', 'undo the rename or the merge of a bowler'))
    .argument('<old>', 'the former name')
    .action((name: string, bowler: string, flags: Signed & Rehearsed) =>
      send(session, name, { type: 'SeparateBowler', bowler, ...flags }),
    );

  const ruling = (name: string, description: string): Command =>
    signed(act(league, name, description).argument('<team>').requiredOption('--week <week>', 'the week', number));
  ruling('adjust', 'give points to a team, or take them')
    .requiredOption('--points <points>', 'such as 1.5, or -2', number)
    .action((name: string, team: string, flags: RulingFlags & { points: number }) =>
      send(session, name, { type: 'AdjustPoints', team, ...flags }),
    );
  ruling('postpone', "put off a team's match")
    .option('--until <date>', 'as YYYY-MM-DD')
    .action((name: string, team: string, flags: RulingFlags) =>
      send(session, name, { type: 'PostponeMatch', team, ...flags }),
    );
  ruling('forfeit', 'rule that a team forfeits its match, or one game of it')
    .option('--game <number>', 'only this game of the night', number)
    .addOption(
      new Option(
        '--declared <when>',
        'whether the other team knew as it bowled; afterwards if the scores are in',
      ).choices(['beforehand', 'afterwards']),
    )
    .action((name: string, team: string, flags: RulingFlags) =>
      send(session, name, { type: 'ForfeitMatch', team, ...flags }),
    );
  ruling('reinstate', 'lift a postponement or a forfeit')
    .option('--game <number>', 'only the forfeit of this game', number)
    .action((name: string, team: string, flags: RulingFlags) =>
      send(session, name, { type: 'ReinstateMatch', team, ...flags }),
    );
}

async function correct(session: Session, name: string, who: string, flags: CorrectFlags): Promise<void> {
  const { week, game: number, team, total, frame, marks, by, reason } = flags;
  if (total === undefined && (frame === undefined || marks === undefined))
    throw wrongUsage('Give --total, or --frame and --marks.');
  const book = await session.book();
  const record = await book.leagues.bowler(name, who);
  const night = record.nights.find(each => each.week === week)?.lines ?? [];
  const lines = night.filter(line => line.number === number && (team === undefined || line.team === team));
  const [line, other] = lines;
  const which = `game ${number} in week ${week}`;
  if (!line)
    throw new ScorebookError('league.unknown-game', `${record.name} has no ${which}${team ? ` for ${team}` : ''}.`);
  if (other) throw wrongUsage(`${record.name} has a ${which} for ${line.team} and for ${other.team}. Give --team.`);

  const view = (await book.view(line.game)) as BowlingView;
  const change =
    total === undefined
      ? ({ type: 'CorrectFrame', frame: frame ?? 0, balls: ballsOfFrame([marks ?? ''], frame ?? 0, view) } as const)
      : ({ type: 'RecordTotal', total } as const);
  const command = { ...change, bowler: line.line, by, reason };
  await tell(session, flags, (leagues, options) => leagues.correct(name, line.game, command, options));
}
