import { Option, type Command } from 'commander';
import type { Signed } from '../../domain/bowling/commands.js';
import type { DrawSchedule, EnterBowler, Pairing } from '../../domain/league/commands.js';
import { ruleNames, usualRules, type LeagueRules } from '../../domain/league/settings.js';
import { questionsOf } from '../../errors/question.js';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import { drawSchedule } from '../drawing/league.js';
import { wrongUsage } from '../failures.js';
import { another, examples, number } from '../options.js';
import type { Session } from '../session.js';
import { signed } from './bowl-line-up.js';
import { act, answering, send, tell, type Rehearsed } from './league-acts.js';

const ruleHelp: Readonly<Record<keyof LeagueRules, string>> = {
  games: 'games a night',
  basis: 'the average that needs no handicap',
  percentage: 'how much of the gap to the basis is made up',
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
};

type Flags<Command> = Omit<Command, 'type'> & Rehearsed;

export function declareSetup(league: Command, session: Session): void {
  withRules(league.command('start').description('start a league').argument('<league>'), 'start').action(
    async (name: string, flags: object) => {
      const started = await (await session.book()).leagues.start({ name, ...rulesOf(flags) });
      await tell(session, {}, async () => started);
      session.noteToken(started.token, 'act as its secretary');
    },
  );

  withRules(perhapsSigned(act(league, 'rules', 'show the rules, or amend them for the whole season')), 'amend').action(
    async (name: string, { dryRun, by, reason, ...flags }: Flags<Partial<Signed>>) => {
      if (Object.keys(flags).length === 0) {
        const rules = await (await session.book()).leagues.rules(name);
        return session.show(rules, () => ruleNames.map(rule => `${flagOf(rule).padEnd(26)}${rules[rule] ?? 'none'}`));
      }
      if (by === undefined || reason === undefined) throw wrongUsage('To amend the rules, give --by and --reason.');
      return send(session, name, { type: 'AmendRules', ...rulesOf(flags), by, reason, dryRun });
    },
  );

  perhapsSigned(answering(act(league, 'enter', 'put a bowler on the roster, or enter a team')))
    .argument('[bowler]')
    .option('--team <team>', 'their team, which is entered if it is new')
    .addOption(new Option('--substitute', 'on no team').conflicts('team'))
    .option('--namesake', 'they are not the bowler who has this name already')
    .option('--average <pins>', 'their entering average', number)
    .action((name: string, bowler: string | undefined, flags: Flags<Partial<EnterBowler>> & { substitute?: true }) => {
      const { substitute, team, average, dryRun, by, reason } = flags;
      if (bowler !== undefined) {
        const entry = { bowler, team: substitute ? null : team, average };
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
      if (!team || average !== undefined) throw wrongUsage('Give a bowler, or only --team.');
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

  act(league, 'draw', 'draw a round-robin schedule, with lanes and byes')
    .option('--weeks <count>', 'how many weeks, if not one round', number)
    .option('--first-week <week>', 'if not the week after the last with games', number)
    .option('--first-date <date>', 'as YYYY-MM-DD; each later week is seven days on')
    .option('--first-lane <lane>', 'if not lane 1', number)
    .action((name: string, flags: Flags<DrawSchedule>) => send(session, name, { type: 'DrawSchedule', ...flags }));

  perhapsSigned(act(league, 'schedule', "show the schedule, or set a week's date or all its matches"))
    .argument('[week]', 'the week to set', number)
    .option('--date <date>', 'as YYYY-MM-DD')
    .option(
      '--match <match>',
      '"Owls v Larks", "3-4=Owls v Larks" with lanes, or "Owls" for a bye; repeatable',
      another,
    )
    .addHelpText('after', examples('league schedule Thursday 4 --match "1-2=Owls v Larks" --match Wrens'))
    .action(async (name: string, week: number | undefined, flags: Flags<Partial<Signed>> & WeekFlags) => {
      const { match, ...others } = flags;
      const sets = match !== undefined || flags.date !== undefined;
      if (sets && week === undefined) throw wrongUsage('Say which week to set.');
      if (sets && week !== undefined)
        return send(session, name, { type: 'ScheduleWeek', week, matches: match?.map(pairingOf), ...others });
      const { schedule } = await (await session.book()).league(name);
      return session.show({ schedule: schedule.filter(each => each.week === (week ?? each.week)) }, drawSchedule);
    });
}

function namingSignature(error: unknown): never {
  if (!hasCode(error, 'league.reason-needed')) throw error;
  const message = `${messageOf(error)} To change the entry of a bowler who has bowled, give --by and --reason.`;
  throw new ScorebookError('league.reason-needed', message, { questions: questionsOf(error) });
}

interface WeekFlags {
  readonly date?: string;
  readonly match?: readonly string[];
}

function pairingOf(text: string): Pairing {
  const [, lanes, teams = ''] = /^(?:(\d[^=]*)=)?(.*)$/s.exec(text) ?? [];
  return { teams: teams.split(/ vs?\.? /), lanes };
}

function perhapsSigned(call: Command): Command {
  for (const option of signed(call).options) option.makeOptionMandatory(false);
  return call;
}

function flagOf(rule: keyof LeagueRules): string {
  return `--${rule.replace(/[A-Z]/g, letter => `-${letter.toLowerCase()}`)}`;
}

function withRules(call: Command, purpose: 'start' | 'amend'): Command {
  for (const rule of ruleNames) {
    const [flag, help, usual] = [flagOf(rule), ruleHelp[rule], usualRules[rule]];
    if (typeof usual === 'boolean') {
      call.option(flag, help);
      if (purpose === 'amend') call.option(flag.replace('--', '--no-'), 'turn that off');
    } else {
      const parse = (text: string): number | string => (usual === null && text === 'none' ? text : number(text));
      call.option(`${flag} <number>`, purpose === 'start' && usual !== null ? `${help} (${usual})` : help, parse);
    }
  }
  return call;
}

/** Commander cannot carry a null, so "none" stays a word until here. */
function rulesOf(flags: object): Partial<LeagueRules> {
  return Object.fromEntries(Object.entries(flags).map(([rule, value]) => [rule, value === 'none' ? null : value]));
}
