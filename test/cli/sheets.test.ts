import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openTerminal } from './terminal.js';

const sheet = 'Jugador,Fecha,Puntos,Pista\nAna,9/1/2026,150,7\n';

test('the flags that a refusal suggests read the sheet', async () => {
  const { scorebook, file, json } = openTerminal();
  const path = file('liga.csv', sheet);
  const { code, err } = await scorebook('import', path);
  const flags = /--column.*/.exec(err)![0].split(' ');
  expect([code, flags.join(' ')]).toEqual([2, '--column name=Jugador --column date=Fecha --column total=Puntos']);

  expect((await scorebook('audit', path, ...flags)).out).toContain('Ana has a total of 150');
  await scorebook('import', path, ...flags, '--date-order', 'dmy');
  expect((await scorebook('list')).out).toContain('2026-01-09');
  expect(await json('import', path, ...flags, '--dry-run')).toMatchObject({
    games: [{ outcome: 'unchanged' }],
    sheets: [{ layout: 'totals' }],
  });
});

test('a question gives the flag for each answer, and stores nothing', async () => {
  const { scorebook, file } = openTerminal();
  const path = file('night.csv', 'Bowler,G1,G2\nAnn,150,160\nWith handicap\nAnn,190,200\n');
  const { code, err } = await scorebook('import', path);
  expect(code).toBe(2);
  expect(err).toContain('  Leave them out: --answer line-4=skip\n  Store them as more games: --answer line-4=read\n');
  expect(JSON.parse((await scorebook('import', path, '--json')).err).questions).toMatchObject([{ id: 'line-4' }]);
  expect((await scorebook('import', path, '--answer', 'line-4=skip')).out).toContain('2 added');
});

test('a dry run shows how the sheet is understood, and makes no data folder', async () => {
  const { scorebook, file, data } = openTerminal();
  const flags = ['name=Jugador', 'date=Fecha', 'total=Puntos'].flatMap(pair => ['--column', pair]);
  const { out } = await scorebook('import', file('liga.csv', sheet), ...flags, '--dry-run');
  expect(out).toMatch(
    /Layout: totals\. Encoding: utf-8\..*Jugador +name +Ana.*Passed over: Pista\..*--date-order.*1 would be added/s,
  );
  expect(existsSync(data)).toBe(false);
});
