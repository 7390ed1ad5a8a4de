import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { categoryOf } from '../../../history/streams.js';
import type { LeagueAmendment } from '../../../projections/league/view.js';
import { hostInLeague } from '../../../projections/senders.js';
import { SentBy } from '../../access/origin.js';
import { leaguePath, momentPath } from '../../browser/navigation.js';
import { client } from '../../browser/server.js';
import { Changes } from '../../corrections/changes.js';
import { BeforeAndAfter } from '../../past/before-and-after.js';
import { Button } from '../../ui/button.js';
import { Loading, Problem } from '../../ui/states.js';
import { useLatest } from '../../ui/use-latest.js';
import { formatMoment } from '../../ui/wording.js';
import { useLeague } from '../league.js';

const page = 30;

/** The newest first, and that one open. */
export function Amendments({ amendments }: { readonly amendments: readonly LeagueAmendment[] }): VNode {
  const [shown, setShown] = useState(page);
  return (
    <>
      <ol class="records">
        {amendments.slice(0, shown).map((amendment, index) => (
          <Entry key={`${amendment.stream} ${amendment.revision}`} amendment={amendment} first={index === 0} />
        ))}
      </ol>
      {amendments.length > shown && <Button onClick={() => setShown(shown * 4)}>Show earlier ones</Button>}
    </>
  );
}

function Entry({ amendment, first }: { readonly amendment: LeagueAmendment; readonly first: boolean }): VNode {
  const { stream, revision, at, by, sender, actor, sentence } = amendment;
  const { name, table } = useLeague();
  const [open, setOpen] = useState(first);
  return (
    <li class="stack tight">
      <p>{sentence}</p>
      <p class="quiet small">
        {by && (
          <>
            <bdi>{by}</bdi> ·{' '}
          </>
        )}
        {sender && (
          <>
            <SentBy sender={sender} actor={actor} host={hostInLeague(categoryOf(stream))} /> ·{' '}
          </>
        )}
        {formatMoment(at)}
        {stream !== table.stream && (
          <>
            {' · '}
            <a href={momentPath(stream, revision)}>That moment of the game</a>
          </>
        )}
      </p>
      <BeforeAndAfter
        of={amendment}
        pathAsOf={(asOf, side) => leaguePath(name, undefined, { asOf, [side]: `${stream}:${revision}` })}
      />
      <details open={open} onToggle={event => setOpen(event.currentTarget.open)}>
        <summary class="small">What it changed</summary>
        {open && <Effects {...amendment} />}
      </details>
    </li>
  );
}

function Effects({ stream, revision, at }: LeagueAmendment): VNode {
  const { name } = useLeague();
  const { value, error } = useLatest(() => client.leagues.changes(name, { stream, revision }), [at]);
  if (error) return <Problem error={error} />;
  return value ? <Changes title="It changed" changes={value} /> : <Loading what="the changes" />;
}
