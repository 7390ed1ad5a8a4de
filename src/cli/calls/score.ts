import type { Command } from 'commander';
import type { Frames } from '../../domain/bowling/frame.js';
import { commandsFor } from '../../domain/bowling/line.js';
import type { HouseRules } from '../../domain/bowling/settings.js';
import { parseMarks } from '../../files/marks.js';
import { drawScoreboard } from '../drawing/scoreboard.js';
import { examples, houseRulesOf, number, withHouseRules, type HouseRuleFlags } from '../options.js';
import type { Session } from '../session.js';
import { readingsOf } from '../typed-marks.js';

interface Flags extends HouseRuleFlags {
  readonly name: string;
  readonly handicap?: number;
}

export function declareScore(program: Command, session: Session): void {
  withHouseRules(program.command('score'))
    .description('score typed marks, and store nothing')
    .argument('<marks...>', 'X strike, / spare, - miss, F foul, (8) split; or counts with commas')
    .option('--handicap <pins>', 'pins to add', number)
    .option('--name <name>', 'the name on the scoreboard', 'Bowler')
    .addHelpText('after', examples('score X 7/ 9- X -8 8/ -6 X X X81', 'score 10,7,3,9,0', 'score --no-tap 9 9 9 8/'))
    .action(async (marks: string[], { name, handicap, ...flags }: Flags) => {
      const { book } = await session.openStore({ store: ':memory:' });
      const { game } = await book.create({
        type: 'StartBowling',
        bowlers: [{ name, handicap }],
        ...houseRulesOf(flags),
      });
      const rules = await book.view(game);
      for (const command of commandsFor(name, firstLegal(readingsOf(marks), rules), rules))
        await book.send(game, command);
      await session.show(await book.view(game), drawScoreboard);
    });
}

/** The first reading that is a legal game, or else what is wrong with the likeliest. */
function firstLegal(readings: readonly string[], rules: HouseRules): Frames {
  const failures: unknown[] = [];
  for (const reading of readings) {
    try {
      return parseMarks(reading, rules);
    } catch (error) {
      failures.push(error);
    }
  }
  throw failures[0];
}
