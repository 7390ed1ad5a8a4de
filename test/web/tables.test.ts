import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../src/server/index.js';
import { bowl } from '../books.js';
import { bowling, roll, serveInProcess } from '../server/serving.js';
import { eventually, expectText, inChromium, labelled, link, phone, visit } from './browser.js';

const sheet = (rows: string[]) => Buffer.from(`bowler,date,league,marks\n${rows.join('\n')}\n`);
const perfect = 'X X X X X X X X X XXX';

inChromium('the list of games and the standings', () => {
  test('follow play without polling, and say when the connection is lost', async () => {
    const { url, book, port, close } = await serveInProcess();
    const game = await bowl(book, ...Array(11).fill(10));
    const outage = { tolerate: /WebSocket|status of 503/ };
    const [home, standings] = [await visit(url, outage), await visit(`${url}/standings`, outage)];
    await expectText(labelled(home, 'Games'), 'Live');
    await expectText(standings.getByRole('main'), 'No finished games');
    const asked: string[] = [];
    for (const page of [home, standings]) page.on('request', request => asked.push(request.url()));

    await book.send(game, roll(9));
    await eventually(() => labelled(home, 'Games').innerText()).toMatch(/Past[^]*299/i);
    for (const page of [home, standings]) await expectText(labelled(page, 'Bowlers'), '299');
    // An empty timeline asks for its stops when the first result comes.
    expect(asked.filter(each => /\/api\/(standings(?!\/moments)|games\?(?!limit=500))/.test(each))).toEqual([]);

    await close();
    await expectText(labelled(home, 'Games'), 'The connection is lost');
    await bowl(book, ...Array(12).fill(10));
    onTestFinished((await serve(book, { port, log: { write() {} } })).close);
    await expectText(standings.getByRole('figure'), 'A, 2 games');
    await eventually(() => labelled(home, 'Games').innerText()).not.toContain('The connection is lost');
  });

  test.each([
    ['en-US', 'Oct 5, 2020'],
    ['de-DE', '05.10.2020'],
    ['fr-FR', '5 oct. 2020'],
  ])('in %s a search finds %s as the list prints it, and is there after going back', async (locale, day) => {
    const { url, book } = await serveInProcess();
    await book.import(sheet(['10-05', '10-15', '05-10'].map(date => `Ann,2020-${date},League 5,${perfect}`)));
    const page = await visit(url, { locale });
    const rows = labelled(page, 'Games').getByRole('link');
    await expectText(labelled(page, 'Games'), day);
    await labelled(page, 'Search the games').fill(`ann ${day}`);
    await eventually(() => rows.allInnerTexts()).toEqual([expect.stringContaining(day)]);
    await rows.click();
    await page.goBack();
    expect(await labelled(page, 'Search the games').inputValue()).toBe(`ann ${day}`);
    await eventually(() => rows.count()).toBe(1);
  });

  test('a game that was left unfinished long ago is not called live', async () => {
    const { url, book } = await serveInProcess();
    await book.create({ ...bowling, title: 'October', playedOn: '2020-10-05' });
    await book.create({ ...bowling, title: 'Tonight' });
    const page = await visit(url);
    await eventually(() => labelled(page, 'Games').innerText()).toMatch(
      /Under way\s+Tonight\s+Live[^]*Left unfinished\s+October\s+Unfinished/i,
    );
    await link(page, /October/).click();
    await expectText(page.locator('.game-header'), 'Unfinished');
  });

  test('the handicap outlasts an empty percentage, and a wrong one is explained beside it', async () => {
    const { url, book } = await serveInProcess();
    await book.import(sheet([`Ann,2020-10-05,Monday,${'9- '.repeat(10)}`]));
    const page = await visit(`${url}/standings?league=MONDAY&basis=200&percentage=50`);
    const lastCell = () => labelled(page, 'Bowlers').getByRole('cell').last().innerText();
    const type = async (text: string) => {
      await labelled(page, 'Percentage').fill(text);
      await page.keyboard.press('Tab');
    };
    await eventually(lastCell).toBe('55');
    await type('');
    await eventually(lastCell).toBe('99');
    expect(await labelled(page, 'Handicap basis').inputValue()).toBe('200');
    await type('92.5');
    await expectText(labelled(page, 'Filters'), 'Give a whole number from 0 to 100.');
    await eventually(() => labelled(page, 'Bowlers').innerText()).not.toContain('Handicap');
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('on a phone the names stay in sight, and print has every row', async () => {
    const { url, book } = await serveInProcess();
    await book.import(sheet(Array.from({ length: 40 }, (_, index) => `Bowler ${index},2020-10-05,,${perfect}`)));
    const page = await visit(`${url}/standings`, phone);
    const table = labelled(page, 'Bowlers');
    const left = async () => (await table.getByRole('rowheader').first().boundingBox())!.x;
    const before = await left();
    expect(await table.evaluate(element => ((element.scrollLeft = 1000), element.scrollLeft))).toBeGreaterThan(50);
    expect(await left()).toBeCloseTo(before, 0);

    const hidden = () => table.evaluate(element => element.scrollHeight - element.clientHeight);
    expect(await hidden()).toBeGreaterThan(500);
    await page.emulateMedia({ media: 'print' });
    expect(await hidden()).toBeLessThan(10);
  });
});
