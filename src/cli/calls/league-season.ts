import { Option, type Command } from 'commander';
import type { Signed } from '../../domain/bowling/commands.js';
import type { DrawSchedule, Pairing, ScheduleWeek, SplitSeason } from '../../domain/league/commands.js';
import { drawSchedule } from '../drawing/league.js';
import { wrongUsage } from '../failures.js';
import { another, examples, number, signed } from '../options.js';
import type { Session } from '../session.js';
import { act, perhapsSigned, send, type Rehearsed } from './league-acts.js';

type Flags<Command> = Omit<Command, 'type'> & Rehearsed;

interface WeekFlags extends Partial<Flags<ScheduleWeek>> {
  readonly match?: readonly string[];
  readonly clear?: true;
}

/** The calls that shape a season: its schedule, its segments, and teams that quit. */
export function declareSeason(league: Command, session: Session): void {
  act(league, 'draw', 'draw a round robin that goes on from the weeks before, with lanes and byes')
    .option('--weeks <count>', 'how many weeks, if not one round', number)
    .option('--first-week <week>', 'if not the week after the last with results', number)
    .option('--first-date <date>', 'as YYYY-MM-DD; each later week is seven days on')
    .option('--first-lane <lane>', 'if not the lowest in the schedule, or 1', number)
    .action((name: string, flags: Flags<DrawSchedule>) => send(session, name, { type: 'DrawSchedule', ...flags }));

  perhapsSigned(act(league, 'schedule', "show the schedule, or set a week's date or all its matches"))
    .argument('[week]', 'the week to set', number)
    .option('--week <week>', 'the same', number)
    .option('--date <date>', 'as YYYY-MM-DD')
    .option(
      '--match <match>',
      '"Owls v Larks", "3-4=Owls v Larks" with lanes, or "Owls" for a bye; repeatable',
      another,
    )
    .option('--position-round', 'first meets second, and third fourth, by the standings before that week')
    .option('--no-position-round', 'make it an ordinary week again')
    .addOption(new Option('--roll-off', "the segments' winners meet, for no points").conflicts('positionRound'))
    .option('--no-roll-off', 'make it an ordinary week again')
    .addOption(
      new Option('--clear', 'take the week off the schedule').conflicts(['date', 'match', 'positionRound', 'rollOff']),
    )
    .addHelpText(
      'after',
      examples(
        'league schedule Thursday --week 4 --match "1-2=Owls v Larks" --match Wrens',
        'league schedule Thursday --week 16 --position-round',
      ),
    )
    .action((name: string, week: number | undefined, flags: WeekFlags) => schedule(session, name, week, flags));

  perhapsSigned(act(league, 'split', 'start a new segment of the season, in which points start again'))
    .requiredOption('--week <week>', 'its first week', number)
    .option('--undo', 'take that split back')
    .action((name: string, flags: Flags<SplitSeason>) => send(session, name, { type: 'SplitSeason', ...flags }));

  signed(act(league, 'withdraw', 'let a team quit: its results stand, and its opponents have byes'))
    .argument('<team>')
    .requiredOption('--from-week <week>', 'the first week without it', number)
    .action((name: string, team: string, flags: Signed & Rehearsed & { fromWeek: number }) =>
      send(session, name, { type: 'WithdrawTeam', team, ...flags }),
    );

  signed(act(league, 'readmit', 'undo a withdrawal; the team has matches again once you draw them'))
    .argument('<team>')
    .action((name: string, team: string, flags: Signed & Rehearsed) =>
      send(session, name, { type: 'ReadmitTeam', team, ...flags }),
    );
}

async function schedule(session: Session, name: string, given: number | undefined, flags: WeekFlags): Promise<void> {
  const { week = given, match, clear, ...others } = flags;
  if (given !== undefined && given !== week) throw wrongUsage('Give the week once.');
  if ([match, clear, flags.date, flags.positionRound, flags.rollOff].every(flag => flag === undefined)) {
    const { schedule: weeks } = await (await session.book()).league(name);
    return session.show({ schedule: weeks.filter(each => each.week === (week ?? each.week)) }, drawSchedule);
  }
  if (week === undefined) throw wrongUsage('Say which week to set.');
  const changes = clear
    ? { date: null, matches: [], positionRound: false, rollOff: false }
    : { matches: match?.map(pairingOf) };
  return send(session, name, { type: 'ScheduleWeek', week, ...others, ...changes });
}

function pairingOf(text: string): Pairing {
  const [, lanes, teams = ''] = /^(?:(\d[^=]*)=)?(.*)$/s.exec(text) ?? [];
  return { teams: teams.split(/ vs?\.? /), lanes };
}
