import type { VNode } from 'preact';
import { FailedPage } from '../browser/failed-page.js';
import { throughAnyFailure } from '../browser/patience.js';
import { client } from '../browser/server.js';
import { useLatest } from '../ui/use-latest.js';
import { DisplayPage } from './display-page.js';

/** A screen that is set up once, and shows whichever game is on at its place. */
export function PlaceDisplay({ query }: { readonly query: URLSearchParams }): VNode {
  const place = query.get('place')?.trim();
  if (place) return <GameAt place={place} transparent={query.has('transparent')} />;
  return <FailedPage title="Which place?" error={new Error('Name one in the address, as in /display?place=Lane 4.')} />;
}

function GameAt({ place, transparent }: { readonly place: string; readonly transparent: boolean }): VNode {
  const { value } = useLatest(() => client.live.display(place).pipe(throughAnyFailure()), [place]);
  return (
    <DisplayPage game={value?.game ?? undefined} transparent={transparent}>
      <header class={transparent ? 'unseen' : 'awaiting'}>
        <h1 class="clipped">{place}</h1>
        <p role="status">Waiting for a game</p>
      </header>
    </DisplayPage>
  );
}
