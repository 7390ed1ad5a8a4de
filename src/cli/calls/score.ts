import type { Command } from 'commander';
import type { StartBowling } from '../../domain/bowling/commands.js';
import type { Frames } from '../../domain/bowling/frame.js';
import type { HouseRules } from '../../domain/bowling/settings.js';
import { parseMarks } from '../../files/marks.js';
import { scoreLine } from '../../games/unstored-line.js';
import { drawScoreboard } from '../drawing/scoreboard.js';
import { examples, houseRulesOf, number, withHouseRules, type HouseRuleFlags } from '../options.js';
import type { Session } from '../session.js';
import { readingsOf } from '../typed-marks.js';

interface Flags extends HouseRuleFlags {
  readonly name: string;
  readonly handicap?: number;
}

const usualName = 'Bowler';

export function declareScore(program: Command, session: Session): void {
  withHouseRules(program.command('score'))
    .description('score typed marks, and store nothing')
    .argument('<marks...>', 'X strike, / spare, - miss, F foul, (8) split; or counts with commas')
    .option('--handicap <pins>', 'pins to add', number)
    .option('--name <name>', 'the name on the scoreboard', usualName)
    .addHelpText('after', examples('score X 7/ 9- X -8 8/ -6 X X X81', 'score 10,7,3,9,0', 'score --no-tap 9 9 9 8/'))
    .action(async (marks: string[], flags: Flags) => {
      session.requireLocal();
      const frames = (rules: HouseRules): Frames => firstLegal(readingsOf(marks), rules);
      await session.show(scoreLine(await startOf(flags), frames, new Date().toISOString()), drawScoreboard);
    });
}

async function startOf({ name, handicap, ...flags }: Flags): Promise<StartBowling> {
  const start: StartBowling = { type: 'StartBowling', bowlers: [{ name, handicap }], ...houseRulesOf(flags) };
  // The schemas take longer to load than all the rest, so they are loaded only if a flag needs checking.
  if (name === usualName && handicap === undefined && start.noTap === undefined) return start;
  const [{ parseCommand }, { bowlingSchemas }] = await Promise.all([
    import('../../commands/parse.js'),
    import('../../commands/bowling.js'),
  ]);
  return parseCommand({ schemas: bowlingSchemas }, start) as StartBowling;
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
