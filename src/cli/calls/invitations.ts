import type { Command } from 'commander';
import { wrongUsage } from '../failures.js';
import { examples } from '../options.js';
import type { Session } from '../session.js';

const usual = 'http://127.0.0.1:7300';

export function declareInvitations(program: Command, session: Session): void {
  program
    .command('invitations')
    .description('print the link of each player who is invited to a match')
    .argument('<game>')
    .option('--public-url <url>', `where the players reach the server (default: the one of --server, or ${usual})`)
    .addHelpText('after', examples('invitations 9c1e --public-url https://scores.example.org'))
    .action(async (name: string, flags: { publicUrl?: string }) => {
      const publicUrl = flags.publicUrl ?? (session.isRemote ? await (await session.client()).shareUrl() : usual);
      if (!/^https?:\/\//.test(publicUrl) || !URL.canParse(publicUrl)) {
        throw wrongUsage(`--public-url must be an http:// or https:// address, not ${publicUrl}.`);
      }
      const { book, game } = await session.find(name);
      const links = (await book.invitations(game)).map(each => ({
        ...each,
        link: new URL(`/games/${game}#invite=${each.token}`, publicUrl).href,
      }));
      await session.show(links, all =>
        all.length > 0
          ? all.map(({ player, link }) => `${player}: ${link}`)
          : ['This game has no invitations to give out.'],
      );
    });
}
