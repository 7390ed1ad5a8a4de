import type { Command } from 'commander';
import { examples } from '../options.js';
import type { Session } from '../session.js';

export function declareHiding(program: Command, session: Session): void {
  program
    .command('hide')
    .description('take a game out of lists, tables and public reading; its history stays')
    .argument('<game>')
    .requiredOption('--reason <reason>', 'why, for the operator to read later')
    .addHelpText('after', examples('hide 4f2a --reason "an abusive name"', 'list --hidden'))
    .action(async (name: string, { reason }: { readonly reason: string }) => {
      const { book, game } = await session.find(name);
      await session.show(await book.hide(game, { reason }), () => [`Game ${game} is hidden.`]);
    });

  program
    .command('unhide')
    .description('show a hidden game again')
    .argument('<game>')
    .addHelpText('after', examples('unhide 4f2a'))
    .action(async (name: string) => {
      const { book, game } = await session.find(name);
      await session.show(await book.unhide(game), () => [`Game ${game} is shown again.`]);
    });
}
