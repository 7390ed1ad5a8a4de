import type { Route } from 'playwright-core';
import { expect, test } from 'vitest';
import { firstNight, signed, startDuos } from '../server/duos.js';
import { serveInProcess } from '../server/serving.js';
import { button, contentOf, eventually, expectText, frames, inChromium, labelled, link, visit } from './browser.js';

inChromium("a league's past", () => {
  test('is reached from the record and the timeline, and all that it leads to stays at that moment', async () => {
    let time = Date.parse('2026-01-01T18:00:00Z');
    const server = await serveInProcess({}, { clock: { now: () => time, setTimeout, clearTimeout } });
    const { url, book } = server;
    const token = await startDuos(server);
    for (const week of [1, 2]) {
      time = Date.parse(`2026-01-0${week + 1}T18:00:00Z`);
      await book.leagues.recap('Duos', { ...firstNight, week });
    }
    time = Date.parse('2026-01-04T18:00:00Z');
    const [{ game }] = (await book.leagues.bowler('Duos', 'Ann')).nights[1].lines;
    await book.leagues.correct('Duos', game, { type: 'RecordTotal', bowler: 'Ann', total: 275, ...signed });
    time += 3_600_000;

    const options = { locale: 'en-US', timezoneId: 'America/Chicago', tolerate: /404/ };
    const page = await visit(`${url}/leagues/Duos/record#secretary=${token}`, options);
    const [shown, slider, dialog] = [
      labelled(page, 'Time shown'),
      labelled(page, 'Timeline'),
      page.getByRole('dialog'),
    ];
    const pinPals = labelled(page, 'Standings').getByRole('row', { name: /Pin Pals/ });
    await link(page, 'Scores').waitFor();
    await link(page, 'Before').click();
    await expectText(pinPals, '1,910');
    await eventually(() => shown.innerText()).toMatch(
      /Jan 4, 2026, 11:59:59\sAM CST\s+Just before: Week 2, game 1\. Kim records/,
    );
    expect(await link(page, 'Scores').count()).toBe(0);
    const [csv] = await Promise.all([page.waitForEvent('download'), link(page, 'CSV').click()]);
    expect(String(await contentOf(csv))).toContain(',1910,');

    await button(page, /: Pin Pals, game 1,/).click();
    await button(dialog, '175: Ann, game 1 of week 2').click();
    await page.reload();
    await expectText(dialog, 'It was entered as a total');
    expect(await dialog.innerText()).not.toMatch(/275|Correct|Protest/);
    const { revision } = await book.view(game);
    expect(await link(dialog, 'Replay').getAttribute('href')).toBe(`/games/${game}/replay?at=${revision - 1}`);
    await page.keyboard.press('Escape');

    // The answer about week 1 is held back until a later one has been shown.
    const held = new Promise<Route>(hold => void page.route(/Duos\?asOf=2026-01-02/, hold));
    await slider.fill('1');
    const slow = await held;
    await slider.press('ArrowRight');
    await slider.press('ArrowRight');
    await expectText(pinPals, '2,010');
    expect(await slider.getAttribute('aria-valuetext')).toMatch(
      /Just after: Week 2, game 1\. Kim records a total of 275/,
    );
    await book.leagues.recap('Duos', { ...firstNight, week: 3 });
    const answered = page.waitForEvent('requestfinished', request => request === slow.request());
    await Promise.all([slow.continue(), answered]);
    await frames(page, 5);
    expect(await pinPals.innerText()).toContain('2,010');

    await button(page, 'Back to now').click();
    await expectText(pinPals, '2,965');
    await link(page, 'Scores').waitFor();
    await button(page, 'Table').click();
    await eventually(() => labelled(page, 'Place by week, as a table').innerText()).toMatch(/Pin Pals\s+2\s+\d\s+\d/);
    await page.goBack();
    await expectText(pinPals, '2,010');
    await page.goBack();
    await link(page, 'After').waitFor();
    await expectText(shown, 'Now');

    await page.goto(`${url}/leagues/Duos?asOf=2025-12-31T18:00Z`);
    await eventually(() => page.getByRole('alert').innerText()).toMatch(/Duos began on Jan 1, 2026, 12:00:00\sPM CST/);
    await page.goto(`${url}/leagues/Duos?asOf=yesterday`);
    await expectText(page.getByRole('alert'), 'The time in this link must be an ISO time');
  });

  test('tells apart two entries of one millisecond, and has both sides of a protest', async () => {
    let time = Date.parse('2026-01-01T18:00:00Z');
    const server = await serveInProcess({}, { clock: { now: () => time, setTimeout, clearTimeout } });
    const { url, book } = server;
    await startDuos(server);
    for (const week of [1, 2]) await book.leagues.recap('Duos', { ...firstNight, week });
    const { nights } = await book.leagues.bowler('Duos', 'Ann');
    const [first, second] = [nights[0].lines[0].game, nights[1].lines[0].game];
    time += 3_600_000;
    await book.leagues.correct('Duos', second, { type: 'RecordTotal', bowler: 'Ann', total: 275, ...signed });
    await book.leagues.correct('Duos', second, {
      type: 'RecordTotal',
      bowler: 'Ann',
      total: 200,
      by: 'Lee',
      reason: 'misread',
    });
    time += 3_600_000;
    await book.send(first, { type: 'OpenDispute', against: 'Ann', by: 'Bo', reason: 'too high' });

    const page = await visit(`${url}/leagues/Duos/record`);
    const pinPals = labelled(page, 'Standings').getByRole('row', { name: /Pin Pals/ });
    await link(labelled(page, /^The tables around: Bo protests/), 'After')
      .first()
      .waitFor();
    await link(labelled(page, /^The tables around: .*Lee records/), 'Before').click();
    await expectText(pinPals, '2,010');
    await link(page, 'Record').click();
    await page.goBack();
    await expectText(pinPals, '2,010');
    await button(page, 'Step forward').click();
    await expectText(pinPals, '1,935');
  });
});
