import type { Command } from 'commander';
import { lightFormat } from 'date-fns/lightFormat';
import type { Signed, StartBowling } from '../../domain/bowling/commands.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Command as GameCommand } from '../../games/kinds.js';
import { framesOf, type BowlingView } from '../../projections/bowling/view.js';
import { drawView } from '../drawing/view.js';
import { wrongUsage } from '../failures.js';
import { another, examples, houseRulesOf, namedNumbers, number, numbers, signed, withHouseRules } from '../options.js';
import type { HouseRuleFlags } from '../options.js';
import type { Session } from '../session.js';
import { ballOf, ballsOfFrame, frameDue } from '../typed-balls.js';
import { declareLineUp, withGameDetails } from './bowl-line-up.js';
import { sendAndShow } from './send.js';

interface StartFlags
  extends HouseRuleFlags, Pick<StartBowling, 'title' | 'league' | 'place' | 'gameNumber' | 'week' | 'set' | 'match'> {
  readonly team?: readonly string[];
  readonly absent?: readonly string[];
  readonly vacant?: readonly string[];
  readonly handicap?: ReadonlyMap<string, number>;
  readonly date?: string;
  readonly quiet?: boolean;
}

interface RollFlags {
  readonly standing?: number[];
  readonly foul?: boolean;
  readonly bowler?: string;
  readonly frame?: number;
  readonly ball?: number;
}

export function declareBowl(program: Command, session: Session): void {
  const bowl = program
    .command('bowl')
    .description('start, roll, correct and amend a game of bowling')
    .addHelpText(
      'after',
      examples(
        'bowl start Ann Ben --handicap Ben=24 --league Thursday',
        'bowl roll 4f2a X',
        'bowl roll 4f2a --standing 7,10',
        'bowl frame 4f2a 9/',
        'bowl correct 4f2a Ann 3 8/ --by Kim --reason "the 10 pin fell late"',
        'bowl undo 4f2a',
        'bowl withdraw 4f2a Ben --total 124 --by Kim --reason "hurt his wrist"',
        'bowl amend 4f2a --bowler Anne --name Ann --by Kim --reason mistyped',
      ),
    );

  withGameDetails(withHouseRules(bowl.command('start')))
    .description('start a game')
    .argument('<bowler...>', 'names, in playing order')
    .option('--handicap <name=pins>', "a bowler's handicap; repeatable", namedNumbers)
    .option('--team <team=names>', 'a team and its bowlers, such as Owls=Ann,Ben; repeatable', another)
    .option('--absent <name>', 'a bowler who is not there; repeatable', another)
    .option('--vacant <name>', "a line that is nobody's; repeatable", another)
    .option('-q, --quiet', "print only the game's id")
    .action((names: string[], flags: StartFlags) => start(session, names, flags));

  bowl
    .command('roll')
    .description('record one ball')
    .argument('<game>')
    .argument('[ball]', 'the pins that fell, or a mark: X, /, -, F, (8)')
    .option('--standing <pins>', 'the pins left standing, such as 7,10', numbers)
    .option('--foul', 'the ball was a foul')
    .option('--bowler <name>', 'bowl out of turn')
    .option('--frame <frame>', 'with --bowler and --ball: refuse it unless this ball is due', number)
    .option('--ball <ball>', 'its number within that frame', number)
    .action((game: string, ball: string | undefined, flags: RollFlags) => {
      if (ball === undefined && !flags.standing && !flags.foul) throw wrongUsage('Give a ball, --standing or --foul.');
      return amend(session, game, view => ({
        type: 'RollBall',
        ...(ball !== undefined && ballOf(ball, view, flags)),
        ...flags,
      }));
    });

  bowl
    .command('frame')
    .description('record a whole frame')
    .argument('<game>')
    .argument('<marks...>', 'such as X, 7/, 9- or 7 2')
    .option('--bowler <name>', 'bowl out of turn')
    .action((game: string, marks: string[], flags: Pick<RollFlags, 'bowler'>) =>
      amend(session, game, view => {
        const due = frameDue(view, flags.bowler);
        // With no frame due, the rules will say why.
        return { type: 'RecordFrame', balls: due ? ballsOfFrame(marks, due.number, view) : [], ...flags };
      }),
    );

  bowl
    .command('total')
    .description("record the total that a sheet gives, or an absent bowler's score")
    .argument('<game>')
    .argument('<bowler>')
    .argument('<total>', 'as it is written', number)
    .option('--totals <totals>', 'the running totals, such as 20,39,48', numbers)
    .option('--reason <reason>', 'why it replaces an earlier total')
    .option('--by <name>', 'who records it')
    .action((game: string, bowler: string, total: number, flags: { totals?: number[] } & Partial<Signed>) =>
      amend(session, game, () => ({ type: 'RecordTotal', bowler, total, ...flags })),
    );

  signed(bowl.command('correct'))
    .description('replace one frame; the old balls stay in the history')
    .argument('<game>')
    .argument('<bowler>')
    .argument('<frame>', 'its number, from 1', number)
    .argument('<marks...>', 'the frame as it should be')
    .action((game: string, bowler: string, frame: number, marks: string[], signature: Signed) =>
      amend(session, game, view => {
        return { type: 'CorrectFrame', bowler, frame, balls: ballsOfFrame(marks, frame, view), ...signature };
      }),
    );

  bowl
    .command('undo')
    .description('take back the latest ball, as a correction')
    .argument('<game>')
    .option('--by <name>', 'who takes it back', 'Scorer')
    .option('--reason <reason>', 'why', 'Undo')
    .action((game: string, signature: Signed) =>
      amend(session, game, ({ undo, bowlers }) => {
        if (!undo) throw new ScorebookError('bowling.nothing-to-undo', 'This game has no ball to take back.');
        // If another scorer adds a ball to the frame meanwhile, this must not take back two.
        const was = bowlers
          .filter(({ name }) => name === undo.bowler)
          .flatMap(framesOf)
          .at(-1);
        return { type: 'CorrectFrame', ...undo, was, ...signature };
      }),
    );

  declareLineUp(bowl, (game, command, answer) => amend(session, game, () => command, answer));
}

async function start(session: Session, names: readonly string[], flags: StartFlags): Promise<void> {
  const { handicap: handicaps, absent = [], vacant = [], title, league, place, gameNumber, week, set, match } = flags;
  const teams = new Map(flags.team?.flatMap(membersOf));
  const given = {
    'a handicap': handicaps?.keys() ?? [],
    'a team': teams.keys(),
    '--absent': absent,
    '--vacant': vacant,
  };
  for (const [what, whom] of Object.entries(given)) {
    const stranger = [...whom].find(name => !names.includes(name));
    if (stranger !== undefined) throw wrongUsage(`There is ${what} for ${stranger}, who is not among the bowlers.`);
  }

  const book = await session.book();
  const bowlers = names.map(name => ({
    name,
    handicap: handicaps?.get(name),
    teamName: teams.get(name),
    absent: absent.includes(name) || undefined,
    vacant: vacant.includes(name) || undefined,
  }));
  // A week without a date is one that was bowled some other day.
  const playedOn = flags.date ?? (week === undefined ? lightFormat(Date.now(), 'yyyy-MM-dd') : undefined);
  const details = { title, league, playedOn, place, gameNumber, week, set, match };
  const { game, token } = await book.create({ type: 'StartBowling', bowlers, ...houseRulesOf(flags), ...details });
  await session.show(await book.view(game), flags.quiet ? () => [game] : drawView);
  session.noteToken(token, 'score it');
}

/** Reads `Owls=Ann,Ben`. */
function membersOf(text: string): [bowler: string, team: string][] {
  const [, team, members] = /^(.+?)=(.+)$/s.exec(text) ?? [];
  if (!team || !members) throw wrongUsage('--team takes a team and its bowlers, such as Owls=Ann,Ben.');
  return members.split(',').map(name => [name.trim(), team]);
}

/** Sends the command that the words mean, given the scoreboard as it stands. */
async function amend(
  session: Session,
  name: string,
  mean: (view: BowlingView) => GameCommand,
  answer?: readonly string[],
): Promise<void> {
  const { book, game } = await session.find(name);
  const view = await book.view(game);
  if (view.kind !== 'bowling')
    throw new ScorebookError('game.wrong-kind', `Game ${game} is ${view.kind}, not bowling.`);
  await sendAndShow(session, game, mean(view), answer);
}
