import { expect, test } from 'vitest';
import { serveInProcess } from '../server/serving.js';
import { button, contentOf, eventually, expectText, inChromium, labelled, link, phone, visit } from './browser.js';

inChromium('the past of the standings', () => {
  test('keeps its filters, its chart, its CSV and its games at one moment, on a phone', async () => {
    let time = 0;
    const { url, book } = await serveInProcess({}, { clock: { now: () => time, setTimeout, clearTimeout } });
    const bowl = async (day: number, totals: Record<string, number>) => {
      time = Date.UTC(2026, 0, day, 18);
      const { game } = await book.create({ type: 'StartBowling', bowlers: Object.keys(totals) });
      for (const [bowler, total] of Object.entries(totals))
        await book.send(game, { type: 'RecordTotal', bowler, total });
      return game;
    };
    await bowl(5, { Ann: 150, Ben: 150 });
    const game = await bowl(12, { Ann: 172, Ben: 160 });
    time += 3_600_000;
    await book.send(game, { type: 'RecordTotal', bowler: 'Ben', total: 260, by: 'Kim', reason: 'Misread' });

    const page = await visit(`${url}/standings`, { ...phone, locale: 'en-US', timezoneId: 'Europe/Berlin' });
    const [shown, bowlers] = [labelled(page, 'Time shown'), labelled(page, 'Bowlers')];
    const places = () => labelled(page, 'Bowlers’ places by week, as a table').locator('tbody').innerText();
    await button(page, 'Table').click();
    await eventually(places).toMatch(/^Ben\s+1 tied\s+1\s+Ann\s+1 tied\s+2/);
    await page.getByRole('heading', { name: 'Record' }).click();
    await link(page, 'Before').first().click();
    await eventually(() => shown.innerText()).toMatch(/Jan 12, 2026, 7:59:59\sPM GMT\+1\s+Just before: Kim corrects/);
    await eventually(places).toMatch(/^Ann\s+1 tied\s+1\s+Ben\s+1 tied\s+2/);

    await labelled(page, 'From').fill('2026-01-12');
    await eventually(() => bowlers.innerText()).toMatch(/Ann\s+1\s+172[^]*Ben\s+1\s+160/);
    const [csv] = await Promise.all([page.waitForEvent('download'), link(page, 'Export as CSV').click()]);
    expect(String(await contentOf(csv))).toMatch(/Ben,1,160/);
    await link(page, /^172 on/).click();
    await expectText(labelled(page, 'Playback'), 'Revision 2 of 3');
    await page.goBack();

    await labelled(page, 'Timeline').fill('0');
    await expectText(page.getByRole('main'), 'No game had finished by then');
    await button(page, 'Step forward').click();
    await expectText(bowlers, '160');
    await button(page, 'Back to now').click();
    await expectText(bowlers, '260');
    expect(new URL(page.url()).search).toBe('?from=2026-01-12');

    // The timeline has had the focus since before this game.
    await bowl(19, { Cy: 120 });
    await eventually(() => labelled(page, 'Timeline').getAttribute('max')).toBe('4');
    await page.keyboard.press('ArrowLeft');
    await expectText(shown, 'Just after: The game of Cy ends.');

    await page.goto(`${url}/standings?asOf=2020-01-01T00:00Z`);
    await expectText(shown, 'That is before the timeline begins, on Jan 5, 2026');
    await page.goto(`${url}/standings?asOf=2026-01-12`);
    await expectText(page.getByRole('alert'), 'The time in this link must have a time of day and a zone');
  });

  test('begins with the first game that ends while the page is open', async () => {
    const { url, book } = await serveInProcess();
    const page = await visit(`${url}/standings`);
    await expectText(page.getByRole('main'), 'No finished games here');
    await expectText(labelled(page, 'Time shown'), 'Nothing has happened yet.');
    const { game } = await book.create({ type: 'StartBowling', bowlers: ['Ann'] });
    await book.send(game, { type: 'RecordTotal', bowler: 'Ann', total: 150 });
    await eventually(() => labelled(page, 'Timeline').isEnabled()).toBe(true);
  });
});
