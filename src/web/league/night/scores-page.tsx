import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { amendAddress, leaguePath } from '../../browser/navigation.js';
import { Segments } from '../../ui/segments.js';
import { Blank, Loading } from '../../ui/states.js';
import { comingWeek, useLeague } from '../league.js';
import { WeekChoice } from '../week-choice.js';
import { LaneLinks } from './lane-links.js';
import { RecapPage } from './recap-page.js';
import { SheetImport } from './sheet-import.js';
import { StoredGames } from './stored-games.js';

const ways = [
  ['recap', 'Type'],
  ['live', 'Score live'],
  ['sheet', 'Import'],
  ['stored', 'Take in'],
] as const;

/** The ways in which a night's scores get into the league. */
export function ScoresPage({ week, way }: { readonly week: number | undefined; readonly way: string | null }): VNode {
  const { name, table, token } = useLeague();
  const chosen = ways.find(([each]) => each === way)?.[0] ?? 'recap';
  const go = (to: string, at = week): void =>
    amendAddress(leaguePath(name, 'scores', { week: at, way: to }) + location.hash);
  // The week is fixed on arrival, so that it does not move on under someone who is typing.
  useLayoutEffect(() => {
    if (week === undefined) go(chosen, comingWeek(table));
  }, [week]);

  if (!token) return <SecretaryOnly />;
  return (
    <>
      <div class="row unprinted">
        <Segments<string> label="How the scores get in" options={ways} value={chosen} onChange={go} />
        {(chosen === 'recap' || chosen === 'live') && <WeekChoice tab="scores" week={week} query={{ way: chosen }} />}
      </div>
      {table.week !== week && <Loading what="the week" />}
      {table.week === week && chosen === 'recap' && <RecapPage key={week} />}
      {table.week === week && chosen === 'live' && <LaneLinks key={week} />}
      {chosen === 'sheet' && <SheetImport />}
      {chosen === 'stored' && <StoredGames />}
    </>
  );
}

export function SecretaryOnly(): VNode {
  return (
    <Blank icon="key" title="This page is the secretary’s">
      <p>Open the secretary’s link, or give the operator’s token with the key at the top of the page.</p>
    </Blank>
  );
}
