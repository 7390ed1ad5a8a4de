import { expect, test } from 'vitest';
import { firstNight, signed, startDuos } from '../server/duos.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, expectText, inChromium, link, phone, visit } from './browser.js';

inChromium("a league's record", () => {
  test('has one entry for each deed, with what it moved, on a phone', async () => {
    const server = await serveInProcess();
    const { url, book, client } = server;
    const token = await startDuos(server);
    const night = (score: number | 'absent') => ({
      week: 1,
      lines: [{ bowler: 'Ann', team: 'Pin Pals', scores: [175, score, 165] }, ...firstNight.lines.slice(1)],
    });
    await client.leagues.recap('Duos', night('absent'), { token });
    await client.leagues.recap('Duos', { ...night(190), ...signed }, { token });
    const [{ game }] = (await book.leagues.bowler('Duos', 'Ben')).nights[0].lines;
    for (let ball = 0; ball < 12; ball++) await book.send(game, { type: 'RollBall', bowler: 'Ben', pins: 10 });

    // The preview of a frame that is half typed is refused.
    const page = await visit(`${url}/leagues/Duos#secretary=${token}`, { ...phone, tolerate: /422/ });
    await link(page, 'Record').click();
    const entries = page.locator('.records > li');
    await expectText(entries.first(), "Ben's game 1 of week 1 goes from 150 to 300.");
    await expectText(entries.last(), "Kim changes Ann's game 2 of week 1 from absent to 190");
    expect(await entries.last().innerText()).toMatch(/Sent by .*secretary/);
    await entries.last().getByText('What it changed').click();
    await expectText(entries.last(), 'Pin Pals win game 2 of week 1.');
    expect(await entries.count()).toBe(2);

    await link(page, 'Sheet').click();
    const dialog = page.getByRole('dialog');
    await button(page, /: Pin Pals, game 1, won$/).click();
    await button(dialog, '300: Ben, game 1 of week 1').click();
    await button(dialog, /^Frame 1\b/).click();
    await button(page, 'Correct this frame').click();
    await page.keyboard.type('70');
    await answer(page, { Reason: 'No strike', 'Your name': 'Kim' }, 'Record the correction');
    await expectText(dialog.first(), "Ben's game 1 of week 1 goes from 300 to 277.");
  });
});
