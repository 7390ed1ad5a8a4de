// The golden histories hold every type of event, so a new one is tried here without being named.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatReceipt } from '../../src/audit/receipt.js';
import { auditFile } from '../../src/index.js';
import { openBook } from '../books.js';
import { fileOf, parseHistory } from '../forge.js';

const leagues = readdirSync('test/golden', { recursive: true, encoding: 'utf8' }).filter(path =>
  path.endsWith('/league.jsonl'),
);
const tried = new Set<string>();

/** One event of each type that no other file has had, with its history as far as the end of its command. */
function* untried(events: ReturnType<typeof parseHistory>) {
  for (const event of events) {
    if (event.revision === 0 || tried.has(event.type)) continue;
    tried.add(event.type);
    const history = events.filter(({ game }) => game === event.game);
    const end = history.findIndex(({ revision, command }) => revision > event.revision && command);
    yield { event, history: end < 0 ? history : history.slice(0, end) };
  }
}

test.each([...leagues, 'rulings-1/set.jsonl', 'tetris-connections/match.jsonl'])(
  'evidence of %s passes, and an edit of any type of event in it is told in words',
  async path => {
    const book = await openBook({ store: ':memory:', clock: false });
    const events = parseHistory(readFileSync(`test/golden/${path}`, 'utf8')).filter(({ type }) => type);
    await book.import(fileOf(events));
    const [league] = await book.leagues.list();
    const receipt = await (league ? book.leagues.receipt(league.name) : book.seriesReceipt(events[0].game));
    const signed = new Set(receipt.games.map(({ game }) => game));
    const evidence = `${fileOf(events.filter(({ game }) => signed.has(game))).toString()}${formatReceipt(receipt)}`;
    const report = await auditFile(Buffer.from(evidence), { key: await book.publicKey() });
    expect([report.verdict, ...report.games.flatMap(({ findings }) => findings)]).toEqual(['passed']);

    for (const { event, history } of untried(events)) {
      const edited = history.with(event.revision, { ...event, data: { ...event.data, smuggled: 1 } });
      const [finding] = (await auditFile(fileOf(edited))).games[0]!.findings;
      expect(finding).toMatchObject({ check: 'integrity', revision: event.revision });
      expect(finding?.message).toMatch(/ was changed in a detail of “[^{}]+”/);
    }
  },
);
