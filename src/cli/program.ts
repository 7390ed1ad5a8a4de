import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { declareAccess } from './calls/access.js';
import { declareAudit } from './calls/audit.js';
import { declareBackups } from './calls/backups.js';
import { declareBowl } from './calls/bowl.js';
import { declareDisputes } from './calls/disputes.js';
import { declareExport } from './calls/export.js';
import { declareHiding } from './calls/hiding.js';
import { declareImport } from './calls/import.js';
import { declareInvitations } from './calls/invitations.js';
import { declareLeague } from './calls/league.js';
import { declareList } from './calls/list.js';
import { declareMirror } from './calls/mirror.js';
import { declareReplay } from './calls/replay.js';
import { declareScore } from './calls/score.js';
import { declareSend } from './calls/send.js';
import { declareSeries } from './calls/series.js';
import { declareServing } from './calls/serving.js';
import { declareStandings } from './calls/standings.js';
import { declareSubscriptions } from './calls/subscriptions.js';
import { declareVerifier } from './calls/verifier.js';
import { declareWatch } from './calls/watch.js';
import { exitCodeOf, failureOf, wrongUsage } from './failures.js';
import { another, examples } from './options.js';
import { ReaderLeft } from './output.js';
import { Session, type Settings, type Surroundings } from './session.js';
import { shieldMarks } from './typed-marks.js';

const calls = [
  declareScore,
  declareBowl,
  declareSeries,
  declareDisputes,
  declareHiding,
  declareSend,
  declareImport,
  declareList,
  declareReplay,
  declareWatch,
  declareAudit,
  declareVerifier,
  declareStandings,
  declareLeague,
  declareExport,
  declareBackups,
  declareMirror,
  declareInvitations,
  declareAccess,
  declareSubscriptions,
  declareServing,
];

/** The whole command line. It resolves to the exit code, and never rejects. */
export async function run(args: readonly string[], surroundings: Surroundings): Promise<number> {
  const program = new Command('scorebook');
  const session = new Session(surroundings, () => program.opts<Settings>());
  try {
    await declare(program, session)
      .parseAsync(shieldMarks(args), { from: 'user' })
      .finally(() => session.close());
    return session.exitCode;
  } catch (error) {
    if (error instanceof ReaderLeft) return session.exitCode;
    // Commander also throws once it has printed the help or the version.
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    if (error instanceof CommanderError && error.code === 'commander.help') return 2;
    const failure = failureOf(error instanceof CommanderError ? wrongUsage(reword(error)) : error);
    session.complain(failure);
    return exitCodeOf(failure);
  }
}

/** Gives the program its flags and calls. */
export function declare(program: Command, session: Session): Command {
  program
    .description('Keeps the score of bowling and Tetris, and proves it.')
    .option('--data <dir>', 'the data folder (SCOREBOOK_DATA, default ./scorebook-data)')
    .option('--store <url>', 'a postgres://, esdb:// or sqlite: store (SCOREBOOK_STORE)')
    .option('--server <url>', 'work on a server, instead of in the store')
    .option('--token <token>', 'with --server: the token to act with (SCOREBOOK_TOKEN)')
    .option('--plugin <file>', 'a module that defines more games; repeatable', another)
    .option('--json', 'print JSON')
    .version(version(), '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .helpCommand('help [command]', 'print the help of a command')
    .configureHelp({ showGlobalOptions: true, subcommandTerm: call => call.name() })
    .configureOutput({
      writeOut: text => session.out.put(text),
      writeErr: text => session.err.put(text),
      outputError: () => {},
      getOutHelpWidth: () => session.style.columns,
    })
    .exitOverride()
    .addHelpText(
      'after',
      examples(
        'score X 7/ 9- X -8 8/ -6 X X X81',
        'bowl start Ann Ben',
        'audit examples/league-night.csv',
        'replay examples/versus-match.jsonl --play',
        'serve --lan',
      ) +
        '\n\nA game is named by its id, or by enough of its start.' +
        '\nExit codes: 0 success, 1 a finding or a refusal, 2 wrong usage or unreadable input,\n3 an audit that proves nothing.',
    );
  for (const declareCall of calls) declareCall(program, session);
  return program;
}

function reword({ message }: CommanderError): string {
  const sentence = message
    .replace(/^error: (.)/, (_, first: string) => first.toUpperCase())
    .replace(/\n\((Did you mean .*)\)$/, '. $1');
  return `${sentence}${/[.?]$/.test(sentence) ? '' : '.'} See --help.`;
}

function version(): string {
  const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}
