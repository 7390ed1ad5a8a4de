import type { Command } from 'commander';
import { linkBase, withPublicUrl, type LinkFlags } from '../links.js';
import { examples } from '../options.js';
import type { Session } from '../session.js';

export function declareInvitations(program: Command, session: Session): void {
  withPublicUrl(program.command('invitations'))
    .description('print the link of each player who is invited to a match')
    .argument('<game>')
    .addHelpText('after', examples('invitations 9c1e --public-url https://scores.example.org'))
    .action(async (name: string, flags: LinkFlags) => {
      const base = await linkBase(session, flags);
      const { book, game } = await session.find(name);
      const links = (await book.invitations(game)).map(each => ({
        ...each,
        link: new URL(`games/${game}#invite=${each.token}`, base).href,
      }));
      await session.show(links, all =>
        all.length > 0
          ? all.map(({ player, link }) => `${player}: ${link}`)
          : ['This game has no invitations to give out.'],
      );
    });
}
