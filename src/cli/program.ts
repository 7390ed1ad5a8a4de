import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { exitCodeOf, failureOf, wrongUsage } from './failures.js';
import { another, examples } from './options.js';
import { ReaderLeft } from './output.js';
import { Session, type Settings, type Surroundings } from './session.js';
import { shieldMarks } from './typed-marks.js';

type DeclareCall = (program: Command, session: Session) => void;

/** The whole command line. It resolves to the exit code, and never rejects. */
export async function run(args: readonly string[], surroundings: Surroundings): Promise<number> {
  const program = new Command('scorebook');
  const session = new Session(surroundings, () => program.opts<Settings>());
  try {
    const words = shieldMarks(args);
    await declare(program, session, await callsFor(words))
      .parseAsync(words, { from: 'user' })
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

/** The quickest calls are loaded alone, since loading all the others would take longer than their work. */
async function callsFor([first]: readonly string[]): Promise<readonly DeclareCall[]> {
  if (first === 'score') return [(await import('./calls/score.js')).declareScore];
  if (first === 'list') return [(await import('./calls/list.js')).declareList];
  return (await import('./all-calls.js')).allCalls;
}

/** Gives the program its flags and calls. */
export function declare(program: Command, session: Session, calls: readonly DeclareCall[]): Command {
  program
    .description('Keeps the score of bowling and Tetris, and proves it.')
    .option('--data <dir>', 'the data folder (SCOREBOOK_DATA, default ./scorebook-data)')
    .option('--store <url>', 'a postgres://, esdb:// or sqlite: store (SCOREBOOK_STORE)')
    .option('--server <url>', 'work on a server, instead of in the store')
    .option('--token <token>', 'with --server: the token to act with (SCOREBOOK_TOKEN)')
    .option('--plugin <file>', 'a module that defines more games, or projections; repeatable', another)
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
