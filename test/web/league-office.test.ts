import { expect, test } from 'vitest';
import { firstNight, signed, startDuos } from '../server/duos.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, inChromium, labelled, link, phone, visit } from './browser.js';

const sheet = (score: number) =>
  Buffer.from(
    `Week,Team,Opponent,Bowler,Game 1\n2,Pin Pals,Gutter Kings,Ann,${score}\n2,Gutter Kings,Pin Pals,Cy,160\n`,
  );

inChromium("a league's office", () => {
  test('each ruling shows what it would change, and then changes that, on a phone in the dark theme', async () => {
    const server = await serveInProcess();
    const { url, book, client } = server;
    const token = await startDuos(server);
    await client.leagues.recap('Duos', firstNight, { token });
    await client.leagues.send('Duos', { type: 'RenameBowler', bowler: 'Ben', name: 'Benny', ...signed }, { token });
    const page = await visit(`${url}/leagues/Duos/schedule#secretary=${token}`, { ...phone, colorScheme: 'dark' });
    const dialog = page.getByRole('dialog');
    const points = async () => Object.fromEntries((await book.league('Duos')).teams.map(it => [it.name, it.points]));
    async function rule(submit: string, change: string) {
      await expectText(dialog, 'This would change');
      const preview = await dialog.locator('.changes li').allInnerTexts();
      expect(await dialog.locator('.changes').innerText()).toContain(change);
      expect(await dialog.evaluate(box => box.scrollWidth - box.clientWidth)).toBe(0);
      await answer(page, { Reason: 'The board says so', 'Your name': 'Kim' }, submit);
      await expectText(dialog, 'Recorded. This has changed');
      expect(await dialog.locator('.changes li').allInnerTexts()).toEqual(preview);
      await button(dialog, 'Done').click();
    }

    const flag = button(page.getByRole('region', { name: 'Week 1' }), /^Postpone or forfeit/);
    await flag.click();
    await labelled(dialog, 'Forfeited by').selectOption('Gutter Kings');
    await rule('Record the forfeit', 'Pin Pals');
    expect(await points()).toEqual({ 'Pin Pals': 4, 'Gutter Kings': 0 });
    await expectText(page.locator('main'), 'Forfeited by Gutter Kings');
    await flag.click();
    await rule('Reinstate the match', 'Gutter Kings');

    await link(page, 'Teams').click();
    await button(page, 'Edit Pin Pals').click();
    await labelled(dialog, 'Points').fill('-0.5');
    await rule('Adjust the points', '0.5');
    expect(await points()).toEqual({ 'Pin Pals': 0.5, 'Gutter Kings': 3 });

    await button(page, 'Edit Benny').click();
    await button(dialog, 'Separate').click();
    await rule('Separate them', '');
    expect((await client.leagues.bowler('Duos', 'Ben')).name).toBe('Ben');

    await link(page, 'Record').click();
    await button(page, 'Amend the rules').click();
    await dialog.getByText('Points, absences and other rules').click();
    await labelled(dialog, 'Points a game').fill('2');
    await rule('Amend the rules', 'Gutter Kings');
    expect(await points()).toEqual({ 'Pin Pals': 1.5, 'Gutter Kings': 5 });

    await client.leagues.import('Duos', sheet(170), { token });
    await link(page, 'Scores').click();
    await button(page, 'Import').click();
    await page.setInputFiles('main [type=file]', { name: 'week-2.csv', mimeType: '', buffer: sheet(140) });
    await page.getByRole('checkbox', { name: 'Record changed rows as corrections' }).check();
    await expectText(page.locator('main'), "Ann's game 1 of week 2 goes from 170 to 140.");
    await button(page, 'Import into the league').click();
    await link(page, 'See the sheet').click();
    await eventually(points).toEqual({ 'Pin Pals': 1.5, 'Gutter Kings': 7 });

    await button(page, '185: Pin Pals, game 1').click();
    await button(dialog, '140: Ann, game 1 of week 2').click();
    await button(dialog, 'Stop counting it').click();
    await rule('Stop counting it', "Ann's game 1 of week 2");
    expect(await points()).toEqual({ 'Pin Pals': 1.5, 'Gutter Kings': 5 });
    await expectText(dialog, 'This game does not count in Duos.');
    expect(await button(dialog, /Correct|Protest|Stop/).count()).toBe(0);
  });

  test('a correction in the grid keeps both vacancies of a team', async () => {
    const server = await serveInProcess();
    const token = await startDuos(server);
    const vacancy = { bowler: null, team: 'Pin Pals', scores: [0, 0, 0] };
    await server.client.leagues.recap('Duos', { week: 1, lines: [...firstNight.lines, vacancy, vacancy] }, { token });
    const pins = async () => (await server.book.league('Duos')).teams.find(({ name }) => name === 'Pin Pals')?.pins;
    const page = await visit(`${server.url}/leagues/Duos/scores?week=1#secretary=${token}`);
    await labelled(page, 'Game 1 of Ann').fill('176');
    await labelled(page, 'Reason').fill('Slip');
    await labelled(page, 'Your name').fill('Kim');
    await button(page, 'Record the correction').click();
    await page.getByRole('region', { name: 'Saved' }).waitFor();
    expect(await pins()).toBe(956 + 6 * 120);
  });
});
