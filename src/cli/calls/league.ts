import { Option, type Command } from 'commander';
import type { Book } from '../../book/book.js';
import { withAsOf } from '../as-of.js';
import { drawAmendment, drawBowler, drawLeague, drawLeagues, drawMatch } from '../drawing/league.js';
import { moment } from '../drawing/layout.js';
import { wrongUsage } from '../failures.js';
import { examples, number, numberFrom, wholeNumber } from '../options.js';
import { printable } from '../printable.js';
import { showEach } from '../screen.js';
import type { Session } from '../session.js';
import { writeFile } from './export.js';
import { declareLeagueProof } from './league-proof.js';
import { declareRulings } from './league-rulings.js';
import { declareSeason } from './league-season.js';
import { declareSetup } from './league-setup.js';
import { newest } from './watch.js';

interface PastFlags {
  readonly asOf?: string;
  /** Entries of the record, counted from the newest. */
  readonly before?: number;
  readonly after?: number;
}

interface ExplainFlags extends PastFlags {
  readonly team?: string;
  readonly week?: number;
}

interface ShowFlags extends PastFlags {
  readonly week?: number;
  readonly csv?: boolean;
  readonly watch?: boolean;
}

export function declareLeague(program: Command, session: Session): void {
  const league = program
    .command('league')
    .description('run a bowling league: teams, handicaps, points and the weekly sheet')
    .addHelpText(
      'after',
      examples(
        'league start Thursday --basis 220 --percentage 90',
        'league enter Thursday Ann --team "Pin Pals" --average 160',
        'import examples/league-season.csv --league Thursday',
        'league show Thursday',
        'league show Thursday --before 1',
        'league explain Thursday Ann',
        'league correct Thursday Ann --week 3 --game 2 --total 180 --by Kim --reason misread --dry-run',
      ),
    );
  declareSetup(league, session);
  declareSeason(league, session);
  declareReading(league, session);
  declareRulings(league, session);
  declareLeagueProof(league, session);
}

function declareReading(league: Command, session: Session): void {
  league
    .command('list')
    .description('list the leagues')
    .action(async () => session.show({ leagues: await (await session.book()).leagues.list() }, drawLeagues));

  withPast(league.command('show'), session)
    .description('print the weekly sheet')
    .argument('<league>')
    .option('--week <week>', 'as it stood after this week', number)
    .option('--csv', 'print CSV, for a spreadsheet')
    .addOption(new Option('--watch', 'follow it live, until Ctrl-C').conflicts(['csv', 'asOf', 'before', 'after']))
    .action((name: string, flags: ShowFlags) => show(session, name, flags));

  withPast(league.command('explain'), session)
    .description("show the working of a bowler's handicaps, or of a team's points")
    .argument('<league>')
    .argument('[bowler]')
    .option('--team <team>', "this team's match, instead of a bowler")
    .option('--week <week>', 'with --team: the week, if not the latest', number)
    .action(async (name: string, bowler: string | undefined, { team, week, ...past }: ExplainFlags) => {
      const { leagues } = await session.book();
      const when = await whenOf(session, leagues, name, past);
      if (team !== undefined && bowler === undefined)
        return session.show(await leagues.match(name, team, { week, ...when }), drawMatch);
      if (bowler === undefined || team !== undefined || week !== undefined)
        throw wrongUsage('Give a bowler, or else --team and perhaps --week.');
      return session.show(await leagues.bowler(name, bowler, when), drawBowler);
    });

  withAsOf(league.command('changes'), session)
    .description('list the corrections and rulings, the newest first, with what each changed')
    .argument('<league>')
    .option('--limit <count>', 'how many', numberFrom(1, 100_000), 10)
    .action(async (name: string, { limit, asOf }: { limit: number; asOf?: string }) => {
      const { leagues } = await session.book();
      const all = await leagues.amendments(name, { asOf });
      const amendments = [];
      for (const each of all.slice(0, limit)) amendments.push({ ...each, changes: await leagues.changes(name, each) });
      await session.show({ amendments }, shown =>
        all.length > 0 ? shown.amendments.flatMap(drawAmendment) : ['Nothing has been corrected or ruled on.'],
      );
      if (all.length > limit) session.note(`These are the newest ${limit} of ${all.length}. --limit shows more.`);
    });

  league
    .command('export')
    .description("write a league's history and its games' to standard output")
    .argument('<league>')
    .addOption(new Option('--format <format>', 'what to write').choices(['history', 'packed']).default('history'))
    .action(async (name: string, { format }: { format: 'history' | 'packed' }) => {
      await writeFile(session.out, (await session.book()).leagues.export(name, { format }));
    });
}

function withPast(call: Command, session: Session): Command {
  const beside = (side: string): Option =>
    new Option(`--${side} <entry>`, `just ${side} this entry of "league changes", where 1 is the newest`).argParser(
      wholeNumber,
    );
  return withAsOf(call, session, 'before', 'after')
    .addOption(beside('before').conflicts('after'))
    .addOption(beside('after'));
}

/** The library's options for the moment that the flags ask for. */
async function whenOf(
  session: Session,
  leagues: Book['leagues'],
  name: string,
  { asOf, before, after }: PastFlags,
): Promise<{ readonly asOf?: string; readonly before?: string; readonly after?: string }> {
  const number = before ?? after;
  if (number === undefined) return { asOf };
  const entries = await leagues.amendments(name);
  const entry = entries[number - 1];
  const known =
    entries.length > 0
      ? `Its entries run from 1, the newest, to ${entries.length}`
      : 'Nothing has been corrected or ruled on';
  if (!entry) throw wrongUsage(`The record of ${name} has no entry ${number}. ${known}.`);
  const side = before === undefined ? 'after' : 'before';
  session.note(`Just ${side} this, at ${moment(entry.at)} UTC: ${entry.sentence}`);
  return { [side]: `${entry.stream}:${entry.revision}` };
}

async function show(session: Session, name: string, { week, csv, watch, ...past }: ShowFlags): Promise<void> {
  if (csv && session.json) throw wrongUsage('Give --csv or --json, not both.');
  const book = await session.book();
  if (watch) {
    const tables = newest(book.watchLeague(name, { week }), 1, session.surroundings.interruption());
    return showEach(session, tables, drawLeague);
  }
  const table = await book.league(name, { week, ...(await whenOf(session, book.leagues, name, past)) });
  if (!csv) return session.show(table, drawLeague);
  const { formatLeagueCsv } = await import('../../files/league-csv.js');
  return session.out.write(formatLeagueCsv(printable(table)));
}
