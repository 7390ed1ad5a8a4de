import type { Command } from 'commander';
import type { AdmitBowler, AmendGame, Signed } from '../../domain/bowling/commands.js';
import type { Command as GameCommand } from '../../games/kinds.js';
import { wrongUsage } from '../failures.js';
import { another, answering, number, signed } from '../options.js';

type Send = (game: string, command: GameCommand, answer?: readonly string[]) => Promise<void>;

interface Answered {
  /** Each is ID=VALUE. */
  readonly answer?: readonly string[];
}

interface AmendFlags extends Answered, Omit<AmendGame, 'type' | 'playedOn' | 'teamName'> {
  readonly date?: string;
  readonly team?: string;
  readonly clear?: readonly string[];
}

/** The field behind each flag whose value can be taken away. */
const clearable = new Map<string, keyof AmendGame>([
  ...(['title', 'league', 'place', 'week', 'set', 'match', 'opponent'] as const).map(flag => [flag, flag] as const),
  ['date', 'playedOn'],
  ['game-number', 'gameNumber'],
  ['team', 'teamName'],
]);

export function withGameDetails(call: Command): Command {
  return call
    .option('--title <title>', 'what to call the game')
    .option('--league <league>', 'the league whose standings it counts in')
    .option('--date <date>', 'the day of play, as YYYY-MM-DD')
    .option('--place <place>', 'where it is played')
    .option('--game-number <number>', 'its number among the games of that day', number)
    .option('--week <number>', "the week of the league's season", number)
    .option('--set <number>', 'the number of its set, where a day has several', number)
    .option('--match <text>', 'what two teams share in one week, such as their lanes');
}

export function declareLineUp(bowl: Command, send: Send): void {
  signed(bowl.command('withdraw'))
    .alias('absent')
    .description('let the game go on without a bowler who is absent or leaves')
    .argument('<game>')
    .argument('<bowler>')
    .option('--total <total>', 'what the line counts for its team', number)
    .action((game: string, bowler: string, flags: Signed) => send(game, { type: 'WithdrawBowler', bowler, ...flags }));

  answering(signed(bowl.command('admit')))
    .description('bring in a bowler who is late, or who had left')
    .argument('<game>')
    .argument('<bowler>')
    .option('--handicap <pins>', "the bowler's handicap", number)
    .option('--team <team>', "the bowler's team")
    .action(
      (
        game: string,
        bowler: string,
        { team, answer, ...flags }: Omit<AdmitBowler, 'type'> & Answered & { team?: string },
      ) => send(game, { ...flags, type: 'AdmitBowler', bowler, teamName: team }, answer),
    );

  answering(signed(bowl.command('replace')))
    .description('let a substitute bowl the rest of a line')
    .argument('<game>')
    .argument('<bowler>')
    .argument('<substitute>')
    .option('--handicap <pins>', "the line's handicap from now on", number)
    .action((game: string, bowler: string, name: string, { answer, ...flags }: Signed & Answered) =>
      send(game, { type: 'ReplaceBowler', bowler, name, ...flags }, answer),
    );

  withGameDetails(answering(signed(bowl.command('amend'))))
    .description('mend a mistyped name, handicap, date or other detail')
    .argument('<game>')
    .option('--bowler <name>', 'the bowler whom the next five are for')
    .option('--name <name>', 'their right name, for every game of the night')
    .option('--this-game-only', 'the name is of another person, who bowled just this game')
    .option('--handicap <pins>', 'their handicap', number)
    .option('--team <team>', 'their team')
    .option('--opponent <team>', 'the team that they bowl against')
    .option('--clear <detail>', 'take a detail away, such as league; repeatable', another)
    .action((game: string, { date, team, clear = [], answer, ...flags }: AmendFlags) =>
      send(
        game,
        {
          type: 'AmendGame',
          playedOn: date,
          teamName: team,
          ...flags,
          ...Object.fromEntries(clear.map(cleared)),
        },
        answer,
      ),
    );
}

function cleared(flag: string): [field: string, value: null] {
  const field = clearable.get(flag);
  if (field) return [field, null];
  throw wrongUsage(`"${flag}" cannot be cleared. These can: ${[...clearable.keys()].join(', ')}.`);
}
