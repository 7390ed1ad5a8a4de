import type { Command } from 'commander';
import { examples } from '../options.js';
import type { Session } from '../session.js';
import { wrongUsage } from '../failures.js';

export function declareVerifier(program: Command, session: Session): void {
  program
    .command('verifier')
    .description('write one HTML file that audits and replays histories, with no server or network')
    .option('--key <key>', 'the public key that it trusts, until its reader types another')
    .addHelpText('after', examples('verifier > verify.html', 'verifier --key "$(scorebook key)" > verify.html'))
    .action(async ({ key }: { readonly key?: string }) => {
      // Code from the host is just what a doubter cannot rely on.
      session.requireLocal();
      const [{ parseKey }, { verifierPage }] = await Promise.all([
        import('../../audit/receipt.js'),
        import('../verifier-page.js'),
      ]);
      const trusted = key === undefined ? undefined : parseKey(key);
      if (session.out.stream.isTTY) throw wrongUsage('Send it to a file: scorebook verifier > verify.html');
      await session.out.write(verifierPage(trusted));
    });
}
