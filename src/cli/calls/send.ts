import type { Command } from 'commander';
import type { SendOptions } from '../../book/book.js';
import { messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import { parsePairs } from '../../files/sheets/options.js';
import type { Command as GameCommand, Opener } from '../../games/kinds.js';
import { drawView } from '../drawing/view.js';
import { answering, examples, number } from '../options.js';
import type { Session } from '../session.js';

export function declareSend(program: Command, session: Session): void {
  answering(program.command('send'))
    .description('send any command as JSON')
    .argument('<game>', 'a game, or "new" to create one and print its id')
    .argument('<json>', 'the command, or - to read it from standard input')
    .option('--command-id <id>', 'makes it safe to send the same command again')
    .option('--expected-revision <revision>', 'refuse it unless the game is at this revision', number)
    .addHelpText(
      'after',
      examples(
        `send new '{"type":"HostMatch","players":2,"rules":"guideline"}'`,
        `send 4f2a '{"type":"RollBall","pins":7}' --command-id lane-4-ball-1`,
      ),
    )
    .action(async (name: string, json: string, { answer, ...options }: SendOptions & { answer?: string[] }) => {
      // The library checks the shape of whatever it is sent.
      const command = parseJson(json === '-' ? await session.text(json) : json);
      if (name === 'new') {
        const book = await session.book();
        const created = await book.create(command as Opener, options);
        await session.show(created, ({ game }) => [game]);
        return session.noteToken(created.token, 'host it');
      }
      const { book, game } = await session.find(name);
      const sent = await book.send(game, command as GameCommand, { ...options, answers: answer && parsePairs(answer) });
      if (session.json) return session.show(sent, () => []);
      if ('token' in sent) session.noteToken(sent.token as string, 'play');
      return session.show(await book.view(game, { at: sent.revision }), drawView);
    });
}

/** Sends a command, and shows the game as that command left it. */
export async function sendAndShow(
  session: Session,
  name: string,
  command: GameCommand,
  answer?: readonly string[],
): Promise<void> {
  const { book, game } = await session.find(name);
  const { revision } = await book.send(game, command, { answers: answer && parsePairs(answer) });
  await session.show(await book.view(game, { at: revision }), drawView);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const advice = `Put it in single quotes, as in '{"type":"RollBall","pins":7}'.`;
    throw new ScorebookError('command.invalid', `The command is not JSON: ${messageOf(cause)}. ${advice}`, { cause });
  }
}
