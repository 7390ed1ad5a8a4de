import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { bowl, openBook } from '../books.js';
import { launchServer } from '../e2e/server-process.js';
import { forge } from '../forge.js';
import { scratchFolder } from '../scratch.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, dropFile, eventually, expectText, inChromium, labelled, link } from './browser.js';
import { phone, scoreOf, visit } from './browser.js';
import { slowLine } from './slow-line.js';

inChromium('records in the page', () => {
  test("the audit and a league's record show each actor, as text, beside the typed name", async () => {
    const { url, book } = await serveInProcess();
    await book.import('test/golden/actors-1/league.jsonl');
    const [{ game }] = await book.list();
    const actors = ['Lane link, week 5, Owls', 'Zoë <b>"desk"</b>', 'user-17'];
    const page = await visit(url, phone);
    for (const path of [`/games/${game}/audit`, '/leagues/Thursday/record']) {
      await page.goto(url + path);
      for (const actor of actors)
        await expectText(page.getByRole('main'), `Sent by ${JSON.stringify(actor)} as the store's owner`);
      await expectText(page.getByRole('main'), 'Kim · Sent by "Lane link, week 5, Owls"');
    }
  });

  test('an empty store offers the examples, which can then be searched and charted', async () => {
    const { url, book } = await serveInProcess();
    const page = await visit(url);
    const loaded = page.waitForResponse(/api\/examples/);
    await button(page, 'Load the examples').click();
    await loaded;
    await labelled(page, 'Search the games').fill('chloe');
    const found = await book.list({ search: 'chloe' });
    await eventually(() => labelled(page, 'Games').getByRole('link').count()).toBe(found.length);

    await link(page, 'Full tables').click();
    await button(page, 'Ada').click();
    const { scores } = (await book.standings({ name: 'Ada' })).bowlers[0]!;
    await expectText(page.getByRole('figure'), `Ada, ${scores!.length} games`);
    await page.getByRole('figure').getByRole('link').last().click();
    expect(await scoreOf(page, 'Ada')).toBe(scores!.at(-1)!.score);
  });

  test('the filters of the standings outlast a visit to a game, and follow the address', async () => {
    const { url, client } = await serveInProcess();
    await client.importExamples();
    const page = await visit(`${url}/standings`);
    const bowlers = () => labelled(page, 'Bowlers').getByRole('button').allInnerTexts();
    await labelled(page, 'League').fill('Tuesday Trios');
    await labelled(page, 'Handicap basis').fill('220');
    await page.keyboard.press('Tab');
    await expectText(labelled(page, 'Bowlers'), 'Handicap');
    const search = '?league=Tuesday+Trios&basis=220&percentage=90';
    expect(page.url()).toBe(`${url}/standings${search}`);
    expect(await link(page, 'Export as CSV').getAttribute('href')).toBe(`/api/standings${search}&format=csv`);

    await page.getByRole('figure').getByRole('link').last().click();
    await page.goBack();
    await eventually(bowlers).toEqual(['Chloé', 'Ada', 'Ben']);
    await labelled(page, 'League').fill('Thursday');
    await link(page, 'Standings').click();
    await eventually(() => labelled(page, 'League').inputValue()).toBe('');
  });

  test('past games are listed though a whole page of newer ones is under way', async () => {
    const { url, book } = await serveInProcess();
    await bowl(book, ...Array(12).fill(10));
    for (let game = 0; game < 10; game++) await bowl(book);
    await expectText(labelled(await visit(url), 'Games'), '300');
  });

  test('scrubbing, stepping and playing show each revision, and the address leads back to it', async () => {
    const { url, book } = await serveInProcess();
    const game = await bowl(book, 10, 3, 6, 10, 7, 3, 4);
    const page = await visit(`${url}/games/${game}/replay?at=3`);
    const timeline = labelled(page, 'Timeline');
    expect(await scoreOf(page, 'A')).toBe(28);

    for (const at of [7, 0, 5, 2, 7, 5]) {
      await timeline.fill(String(at));
      expect(await scoreOf(page, 'A')).toBe((await book.view(game, { at })).bowlers[0]!.score);
    }
    await expectText(page.locator('.event-list [aria-current]'), 'A knocks down 7 pins in frame 4.');
    const after = async (act: Promise<void>) => act.then(() => timeline.inputValue());
    expect(await after(page.keyboard.press('ArrowRight'))).toBe('6');
    expect(await after(button(page, 'Previous mark').click())).toBe('4');
    expect(await after(button(page, 'Step back').click())).toBe('3');
    await page.waitForURL(/\?at=3$/);

    await labelled(page, 'Speed').selectOption('16');
    await button(page, 'Play').click();
    await eventually(() => timeline.inputValue()).toBe('7');
    await button(page, 'Play').waitFor();
  });

  test('a dropped sheet is audited without being stored, until the operator stores it', async () => {
    const { url, book, operatorToken } = await serveInProcess();
    const page = await visit(url);
    await dropFile(
      page,
      'night.csv',
      'bowler,marks,total\nAda,XXXXXXXXXXXX,300\nBen,72 9/ 63 8- X 71 6/ 9- 54 8/6,112\n',
    );
    await expectText(page.locator('main'), '1 of 2 games failed the audit');
    await expectText(page.getByRole('article'), 'Two digits were swapped: 112 for 121.');
    expect(await book.list()).toEqual([]);

    await button(page, 'Store these games').click();
    await answer(page, { 'Operator’s token': operatorToken }, 'Store');
    await expectText(page.getByRole('dialog'), '2 added');
    expect(await book.list()).toHaveLength(2);
  });

  test('a dropped history is replayed, and its forgery is found and linked to its moment', async () => {
    const { url, book } = await serveInProcess();
    const history = await book.export(await bowl(book, 3, 4, 5, 2));
    const page = await visit(url);
    await dropFile(
      page,
      'game.jsonl',
      forge(history, events => (events[2].data.pins = 6)),
    );
    expect(await scoreOf(page, 'A')).toBe(16);

    await link(page, 'Audit').click();
    await expectText(labelled(page, 'Checks'), 'Rules\nFailed');
    await link(page, 'See it in the replay').click();
    expect(await labelled(page, 'Timeline').inputValue()).toBe('2');

    const padding = `${' '.repeat(1023)}\n`.repeat(1023);
    await dropFile(page, 'longer-than-a-chunk.jsonl', history.replace('\n', `\n${padding}`));
    await eventually(() => scoreOf(page, 'A')).toBe(14);

    await dropFile(page, 'cut.jsonl', history.slice(0, -20));
    await expectText(page.getByRole('alert'), 'cut.jsonl: line 5 is cut short.');
  });

  test('on a phone, a damaged game shows its finding at once, and replays as far as the damage', async () => {
    const data = scratchFolder();
    const book = await openBook({ data });
    const game = await bowl(book, 3, 4, 5, 2);
    const file = new DatabaseSync(join(data, 'events.db'));
    file.exec('UPDATE lines SET line = substr(line, 1, 40) WHERE revision = 3');
    file.close();
    const { url } = await launchServer({ data });

    const page = await visit(`${url}/games/${game}`, { ...phone, tolerate: /status of 500/ });
    const finding = (await page.getByRole('article').boundingBox())!;
    expect(finding.y + finding.height).toBeLessThan(phone.viewport.height);
    await link(page, 'See it in the replay').click();
    expect(await labelled(page, 'Timeline').inputValue()).toBe('2');
    expect(await scoreOf(page, 'A')).toBe(7);
    await expectText(page.getByRole('alert'), 'damaged at revision 3');
  });

  test('a claim says that it is being checked until its answer comes', async () => {
    const { port, book } = await serveInProcess();
    const line = await slowLine(port, 0);
    const page = await visit(`${line.url}/games/${await bowl(book, 3, 4)}/audit`, phone);
    await labelled(page, 'Claimed score').fill('7');
    const resume = line.stall();
    await button(page, 'Check').click();
    await page.getByText('Checking…').waitFor();
    resume();
    await page.getByText('The claim is right: A has 7.').waitFor();
    expect(await page.getByText('Checking…').count()).toBe(0);
  });

  test('a mistyped address says so, and leads home', async () => {
    const { url } = await serveInProcess();
    const page = await visit(`${url}/standing`, { tolerate: /status of 404/ });
    await expectText(page.getByRole('alert'), 'Nothing is at /standing.');
    await link(page, 'Back to the games').click();
    await expectText(page.locator('main'), 'No games yet');
  });

  test('a game that does not exist says so, and leads home', async () => {
    const { url } = await serveInProcess();
    const page = await visit(`${url}/games/nothing`, { tolerate: /status of 404/ });
    await expectText(page.getByRole('alert'), 'There is no game "nothing".');
    expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe('This game cannot be shown');
    await link(page, 'Back to the games').click();
    await expectText(page.locator('main'), 'No games yet');
  });
});
