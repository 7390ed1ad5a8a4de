import { z } from 'zod';
import type { Receipt } from '../audit/report.js';
import { mostWanted, type Update } from '../audit/update.js';
import { hasCode } from '../errors/scorebook-error.js';
import { Chains } from '../history/damage.js';
import { gameIdPattern, isUnreadable, type Page } from '../history/line.js';
import { allLines } from '../history/loader.js';
import { action } from '../runtime/operation.js';
import { reader, withheldFrom } from './access/reading-rules.js';
import { HiddenGames } from '../services/hiding/hidden-games.js';
import { Receipts } from '../services/proof/receipts.js';
import { Scopes } from '../services/scopes.js';

/** An answer ends with the history that takes it past either of these. */
const longestAnswer = { characters: 4_000_000, ms: 1000 };

/**
 * What is new in each of several games and leagues, with a receipt for each. A long answer covers only the first of
 * them, so ask again for the rest.
 */
export const updates = action({
  options: {
    histories: z
      .array(z.strictObject({ game: z.string().regex(gameIdPattern), after: z.int().min(-1) }))
      .max(mostWanted)
      .describe('Each with the last revision that you hold, or -1.'),
    sign: z.boolean().default(true).describe('Whether to give receipts.'),
    recheck: z.boolean().default(false).describe('Signs a history only if every stored line of it matches its hash.'),
  },
  access: reader,
  http: { route: 'POST /api/updates', id: 'getUpdates', body: 'options', wrap: 'updates', limit: 'audits', gzip: true },
  thread: 'pool',
  needs: { scopes: Scopes, receipts: Receipts, hidden: HiddenGames },
  async run({ histories, sign, recheck }, { scopes, receipts, hidden }, call): Promise<Update[]> {
    async function receiptOf(game: string): Promise<Receipt | undefined> {
      const receipt = await receipts.ofGame(game).catch((error: unknown) => {
        if (isUnreadable(error) || hasCode(error, 'game.unknown')) return undefined;
        throw error;
      });
      if (!receipt || !recheck) return receipt;
      // A receipt comes from what this process remembers of the game, which the store may no longer hold.
      return (await leadsToReceipt(scopes.linesOf(receipt), receipt)) ? receipt : undefined;
    }

    const [withheld, begun] = [await withheldFrom(call, hidden), performance.now()];
    const found: Update[] = [];
    let characters = 0;
    for (const { game, after } of histories) {
      const receipt = sign && !withheld.has(game) ? await receiptOf(game) : undefined;
      const lines = withheld.has(game) ? [] : await allLines(scopes.linesOf(receipt ?? { game }, after));
      found.push({ game, lines, ...(receipt && { receipt }), ...(withheld.has(game) && { hidden: true }) });
      for (const line of lines) characters += line.length;
      if (characters > longestAnswer.characters || performance.now() - begun > longestAnswer.ms) break;
    }
    return found;
  },
});

async function leadsToReceipt(pages: AsyncIterable<Page>, { game, hash }: Receipt): Promise<boolean> {
  const chains = new Chains();
  for await (const page of pages) if (!page.every(line => chains.add(game, line))) return false;
  return chains.endOf(game).hash === hash;
}
