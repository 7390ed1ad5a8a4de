import { expect, test } from 'vitest';
import type { LeagueCommand } from '../../src/index.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, inChromium, labelled, link, visit } from './browser.js';

const bowlerOf = { Ash: 'Orla', Birch: 'Piet', Cedar: 'Quinn', Elm: 'Rosa' };
const signature = { Reason: 'The board ruled', 'Your name': 'Kim' };

inChromium("a league's season", () => {
  test('a split season with a forfeit, a position round and a roll-off finds its champion, and the next begins', async () => {
    const { url, book, operatorToken } = await serveInProcess();
    const { token } = await book.leagues.start({ name: 'Singles', games: 2, percentage: 0, establishedAfter: 2 });
    for (const [team, bowler] of Object.entries(bowlerOf))
      await book.leagues.send('Singles', { type: 'EnterBowler', bowler, team, average: 150 });
    const bowl = (week: number, pins: Record<keyof typeof bowlerOf, number>) =>
      book.leagues.recap('Singles', {
        week,
        lines: Object.entries(pins).map(([team, each]) => ({
          bowler: bowlerOf[team as 'Ash'],
          team,
          scores: [each, each],
        })),
      });
    const page = await visit(`${url}/leagues/Singles/schedule#secretary=${token}`);
    const [main, dialog] = [page.locator('main'), page.getByRole('dialog')];
    const week = (number: number) => page.getByRole('region', { name: `Week ${number}` });

    await button(page, 'Draw a round robin').click();
    await answer(page, { Weeks: '4' }, 'Draw the schedule');
    await week(4).waitFor();
    await button(page, 'Split the season').click();
    await answer(page, { Week: '3' }, 'Split the season');
    await expectText(week(3), 'Points start again');
    await button(page, 'Position round').click();
    await answer(page, { Week: '4' }, 'Schedule the position round');
    await expectText(week(4), 'Position round, as the standings are now');

    await bowl(1, { Ash: 130, Elm: 200, Birch: 150, Cedar: 160 });
    // A match's name is a button once the page has its scores. Until then the dialog would offer to postpone it.
    await button(week(1), /^Ash v Elm|^Elm v Ash/).waitFor();
    await button(week(1), /^Postpone or forfeit.*Elm/).click();
    await labelled(dialog, 'Forfeited by').selectOption('Elm');
    await expectText(dialog, 'Ash go from 0 to 3 points.');
    await answer(page, signature, 'Record the forfeit');
    await button(dialog, 'Done').click();
    await bowl(2, { Ash: 200, Cedar: 110, Birch: 150, Elm: 160 });
    await bowl(3, { Birch: 180, Ash: 100, Cedar: 170, Elm: 110 });
    await eventually(() => week(4).innerText()).toMatch(/Birch v Cedar/);
    await bowl(4, { Birch: 150, Cedar: 110, Ash: 200, Elm: 100 });
    await eventually(() => week(4).innerText()).not.toContain('as the standings are now');

    await button(page, 'Roll-off').click();
    await answer(page, {}, 'Schedule the roll-off');
    await expectText(week(5), 'Ash v Birch');
    await link(page, 'Scores').click();
    for (const [cell, pins] of Object.entries({
      '1 of Orla': 170,
      '2 of Orla': 170,
      '1 of Piet': 200,
      '2 of Piet': 150,
    }))
      await labelled(page, `Game ${cell}`).fill(String(pins));
    await button(page, 'Save the match').click();
    await page.getByRole('region', { name: 'Saved' }).waitFor();

    await link(page, 'Sheet').click();
    await expectText(main, 'Champion: Birch');
    expect(await main.innerText()).toMatch(/Weeks 1 to 2 Won by Ash.*From week 3 Won by Birch/s);
    await button(page.locator('.champion'), 'Birch').click();
    await expectText(dialog, 'Birch 350 + 0 = 350 beat Ash 340 + 0 = 340. A roll-off gives no points.');
    await page.keyboard.press('Escape');

    await book.leagues.send('Singles', { type: 'AmendRules', basis: 200, fromWeek: 4, by: 'Kim', reason: 'voted' });
    await link(page, 'Record').click();
    await expectText(main, 'basis from 220 to 200');
    await expectText(main, 'From week 4: basis 200.');
    await button(page, 'Amend the rules').click();
    await answer(page, { 'From week': '3', ...signature }, 'Amend the rules');
    await button(dialog, 'Done').click();
    expect((await book.league('Singles', { week: 3 })).rules.basis).toBe(200);

    await button(page, 'Start the next season').click();
    await answer(page, { Name: 'Singles 2027', 'Operator’s token': operatorToken }, 'Start the league');
    await expectText(page.locator('h1'), 'Singles 2027');
    await eventually(() => page.getByRole('region', { name: 'Roster: Birch' }).innerText()).toMatch(/Piet\s+161\s+161/);
    expect(await book.league('Singles 2027')).toMatchObject({ week: 0, rules: { games: 2 }, champion: null });
  });

  test('a game of an earlier week can be forfeited after the nights have become shorter', async () => {
    const { url, book } = await serveInProcess();
    const { token } = await book.leagues.start({ name: 'Duel', games: 2 });
    const send = (command: LeagueCommand) => book.leagues.send('Duel', command);
    for (const team of ['Ash', 'Elm']) await send({ type: 'EnterTeam', team });
    await send({ type: 'DrawSchedule', weeks: 2 });
    await send({ type: 'AmendRules', games: 1, fromWeek: 2, by: 'Kim', reason: 'voted' });
    await book.leagues.recap('Duel', { week: 2, lines: [{ bowler: 'Orla', team: 'Ash', scores: [150] }] });

    const page = await visit(`${url}/leagues/Duel/schedule#secretary=${token}`);
    await button(page.getByRole('region', { name: 'Week 1' }), /^Postpone or forfeit/).click();
    await page.getByRole('dialog').getByText('Forfeit', { exact: true }).click();
    await labelled(page, 'Games').selectOption('Only game 2');
    await answer(page, signature, 'Record the forfeit');
    await button(page, 'Done').click();
    expect((await book.league('Duel', { week: 1 })).matches[0]!.forfeits).toMatchObject([{ game: 2 }]);
  });
});
