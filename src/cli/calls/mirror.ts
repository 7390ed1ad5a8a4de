import type { Command } from 'commander';
import { wrongUsage } from '../failures.js';
import type { MirrorFlags } from '../mirror/follow.js';
import { examples } from '../options.js';
import type { Session } from '../session.js';

export function declareMirror(program: Command, session: Session): void {
  program
    .command('mirror')
    .description('keep a signed copy of another server, and exit 1 if it ever changes its past')
    .argument('[url]', "the server's address")
    .option('--once', 'catch up and check, and then exit')
    .option('--key <key>', "the server's public key (default: the one that it showed first)")
    .option('--receipts', "print the server's receipts that this mirror keeps, and do nothing else")
    .addHelpText(
      'after',
      examples(
        'mirror https://club.example/scores --data copy',
        'mirror https://club.example/scores --data copy --once --token TOKEN',
        'mirror --receipts --data copy',
      ),
    )
    .action(async (url: string | undefined, { receipts, ...flags }: MirrorFlags & { readonly receipts?: boolean }) => {
      if (session.isRemote) throw wrongUsage('Give the address alone, without --server.');
      const { follow, printReceipts } = await import('../mirror/follow.js');
      if (receipts) return printReceipts(session);
      if (url === undefined)
        throw wrongUsage("Give the server's address, as in: scorebook mirror http://192.168.1.20:7300");
      return follow(session, url, flags);
    });
}
