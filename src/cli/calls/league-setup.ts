import { Option, type Command } from 'commander';
import type { AmendRules, EnterBowler } from '../../domain/league/commands.js';
import { ruleNames, tieBreaks, usualRules, type LeagueRules } from '../../domain/league/settings.js';
import { questionsOf } from '../../errors/question.js';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import { wrongUsage } from '../failures.js';
import { answering, number } from '../options.js';
import type { Session } from '../session.js';
import { act, perhapsSigned, send, tell, type Rehearsed } from './league-acts.js';

const ruleHelp: Readonly<Record<keyof LeagueRules, string>> = {
  games: 'games a night',
  basis: 'the average that needs no handicap',
  percentage: 'how much of the gap to the basis is made up, such as 90 or 66.67',
  maximumHandicap: 'the highest handicap, or none',
  negativeHandicaps: 'an average above the basis costs pins',
  sheetHandicaps: 'count handicaps and absent scores as the sheets state them',
  handicapsStand: 'a handicap that was bowled with stands after a correction',
  establishedAfter: 'an entering average holds until this many games',
  absentPenalty: 'an absent bowler scores their average less this',
  vacancyScore: 'what a vacancy scores',
  byePenalty: 'with no opponent, each bowler must bowl their average less this',
  gamePoints: 'points for each team game',
  seriesPoints: "points for a team's total pins",
  positionPoints: 'points for each game between bowlers in the same position',
  positionSeriesPoints: 'points for their total pins',
  legalLineUp: 'a team with fewer bowlers present forfeits the game',
  tieBreak: 'what ranks teams that are level in points',
  noTap: 'no-tap: the pins that count as a strike, or none',
};

type Flags<Command> = Omit<Command, 'type'> & Rehearsed;

export function declareSetup(league: Command, session: Session): void {
  withRules(league.command('start').description('start a league').argument('<league>'), 'start')
    .option('--from <league>', "begin with that league's rules, teams, rosters and final averages")
    .action(async (name: string, { from, ...flags }: { from?: string }) => {
      const started = await (await session.book()).leagues.start({ name, from, ...rulesOf(flags) });
      await tell(session, {}, async () => started);
      session.noteToken(started.token, 'act as its secretary');
    });

  withRules(perhapsSigned(act(league, 'rules', 'show the rules, or amend them')), 'amend')
    .option('--from-week <week>', 'the first week under them, if not the whole season', number)
    .action(async (name: string, { dryRun, by, reason, fromWeek, ...flags }: Flags<Partial<AmendRules>>) => {
      if (Object.keys(flags).length === 0) {
        const rules = await (await session.book()).leagues.rules(name, { week: fromWeek });
        return session.show(rules, () => ruleNames.map(rule => `${flagOf(rule).padEnd(26)}${rules[rule] ?? 'none'}`));
      }
      if (by === undefined || reason === undefined) throw wrongUsage('To amend the rules, give --by and --reason.');
      return send(session, name, { type: 'AmendRules', ...rulesOf(flags), fromWeek, by, reason, dryRun });
    });

  perhapsSigned(answering(act(league, 'enter', 'put a bowler on the roster, or enter a team')))
    .argument('[bowler]')
    .option('--team <team>', 'their team, which is entered if it is new')
    .addOption(new Option('--substitute', 'on no team').conflicts('team'))
    .option('--namesake', 'they are not the bowler who has this name already')
    .option('--average <pins>', 'their entering average', number)
    .option('--games <count>', 'carry over this many games at that average, with their pins', number)
    .action((name: string, bowler: string | undefined, flags: Flags<Partial<EnterBowler>> & { substitute?: true }) => {
      const { substitute, team, average, games, dryRun, by, reason } = flags;
      if (bowler !== undefined) {
        const entry = { bowler, team: substitute ? null : team, average, games };
        return send(session, name, {
          type: 'EnterBowler',
          ...entry,
          namesake: flags.namesake,
          by,
          reason,
          dryRun,
          answer: flags.answer,
        }).catch(namingSignature);
      }
      if (!team || average !== undefined || games !== undefined) throw wrongUsage('Give a bowler, or only --team.');
      return send(session, name, { type: 'EnterTeam', team, dryRun });
    });

  act(league, 'remove', 'take a bowler or a team that has not bowled off the roster')
    .argument('<name>')
    .option('--team', 'the name is a team')
    .action((name: string, who: string, { team, dryRun }: Rehearsed & { team?: true }) =>
      send(
        session,
        name,
        team ? { type: 'RemoveTeam', team: who, dryRun } : { type: 'RemoveBowler', bowler: who, dryRun },
      ),
    );
}

function namingSignature(error: unknown): never {
  if (!hasCode(error, 'league.reason-needed')) throw error;
  const message = `${messageOf(error)} To change the entry of a bowler who has bowled, give --by and --reason.`;
  throw new ScorebookError('league.reason-needed', message, { questions: questionsOf(error) });
}

function flagOf(rule: keyof LeagueRules): string {
  // A flag that starts with --no- would be taken to turn something off.
  if (rule === 'noTap') return '--tap-pins';
  return `--${rule.replace(/[A-Z]/g, letter => `-${letter.toLowerCase()}`)}`;
}

function withRules(call: Command, purpose: 'start' | 'amend'): Command {
  for (const rule of ruleNames) {
    const [flag, help, usual] = [flagOf(rule), ruleHelp[rule], usualRules[rule]];
    if (typeof usual === 'boolean') {
      call.option(flag, help);
      if (purpose === 'amend') call.option(flag.replace('--', '--no-'), 'turn that off');
    } else if (rule === 'tieBreak') {
      call.addOption(
        new Option(`${flag} <rule>`, purpose === 'start' ? `${help} (${usual})` : help).choices(tieBreaks),
      );
    } else {
      const parse = (text: string): number | string => (usual === null && text === 'none' ? text : number(text));
      call.option(`${flag} <number>`, purpose === 'start' && usual !== null ? `${help} (${usual})` : help, parse);
    }
  }
  return call;
}

/** Commander cannot carry a null, so "none" stays a word until here. */
function rulesOf(flags: object): Partial<LeagueRules> {
  const rules = Object.entries(flags).map(([flag, value]): [string, unknown] => {
    const rule = flag === 'tapPins' ? 'noTap' : flag;
    return [rule, value === 'none' && rule !== 'tieBreak' ? null : value];
  });
  return Object.fromEntries(rules);
}
