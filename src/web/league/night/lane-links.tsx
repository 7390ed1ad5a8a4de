import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MatchResult } from '../../../projections/league/view.js';
import { Confirmed } from '../../access/confirmed.js';
import { useSharedUrl } from '../../access/shared-link.js';
import { grantIdOf } from '../../browser/links.js';
import { leaguePath } from '../../browser/navigation.js';
import { client } from '../../browser/server.js';
import { Button } from '../../ui/button.js';
import { CopyField } from '../../ui/copy-field.js';
import { Icon } from '../../ui/icon.js';
import { QrCode } from '../../ui/qr-code.js';
import { Blank, Problem } from '../../ui/states.js';
import { useLatest } from '../../ui/use-latest.js';
import { formatMoment } from '../../ui/wording.js';
import { matchNote, matchTitle, useLeague, weekTitle } from '../league.js';
import { Unpaired } from './unpaired.js';

/** A card for each pair of lanes, to print and hand out. */
export function LaneLinks(): VNode {
  const { name, table, token } = useLeague();
  const [isClosed, setClosed] = useState(false);
  const base = useSharedUrl('/');
  if (table.matches.length === 0) return <Unpaired />;
  if (isClosed) {
    return (
      <Blank icon="check" title={`Week ${table.week} is closed`}>
        <p>Its lane links no longer work. You can still correct its scores.</p>
        <Button onClick={() => setClosed(false)}>Make new lane links</Button>
      </Blank>
    );
  }
  const close = (): Promise<void> => client.leagues.closeWeek(name, table.week, { token }).then(() => setClosed(true));
  return (
    <>
      <div class="row unprinted">
        <Button icon="print" onClick={() => print()}>
          Print the cards
        </Button>
        <a class="button" href={leaguePath(name, 'display', { week: table.week })}>
          <Icon name="display" /> All lanes on a big screen
        </a>
        <Confirmed action={`Close week ${table.week}`} onConfirm={close}>
          <p>
            Every lane link of this week stops working at once, even in a match that is still being bowled. This cannot
            be undone, but you can make new links, and still correct the scores.
          </p>
        </Confirmed>
        <p class="quiet small">Each link scores its own match on this night, and nothing else.</p>
      </div>
      {base && /^(localhost|127\.|\[::1\])/.test(base.hostname) && (
        <p class="notice caution small unprinted">
          These links work on this computer only. To let phones in, start the server with <code>--lan</code>.
        </p>
      )}
      <div class="sheet-columns lane-cards">
        {base && table.matches.map(match => <LaneCard key={match.teams[0]} match={match} base={base} />)}
      </div>
    </>
  );
}

function LaneCard({ match, base }: { readonly match: MatchResult; readonly base: URL }): VNode {
  const { name, table, token } = useLeague();
  const lanes = { week: match.week, team: match.teams[0] ?? '' };
  const { value, error } = useLatest(() => client.leagues.token(name, lanes, { token }), []);
  const { value: until } = useLatest(async () => {
    if (!value) return undefined;
    const grants = await client.grants.list({ league: name, token });
    return grants.find(({ id }) => id === grantIdOf({ token: value }))?.expiresAt;
  }, [value]);
  const link = value && new URL(`.${leaguePath(name, 'lanes', lanes)}#lanes=${value}`, base).href;
  const label = `Scorer’s link for ${matchTitle(match)}`;
  return (
    <section class="card stack tight" aria-label={matchTitle(match)}>
      <p class="eyebrow">
        {[match.lanes && `Lanes ${match.lanes}`, weekTitle(table, match.week), matchNote(match)]
          .filter(Boolean)
          .join(' · ')}
      </p>
      <h2>{matchTitle(match)}</h2>
      <Problem error={error} />
      {link && <QrCode label={label} text={link} />}
      {until && <p class="quiet small">Works until {formatMoment(until)}, unless the week is closed before.</p>}
      <div class="stack tight unprinted">
        {link && <CopyField label={label} text={link} />}
        <div class="row">
          <a class="button" href={leaguePath(name, 'lanes', lanes)}>
            Score here
          </a>
          <a class="button" href={leaguePath(name, 'display', lanes)}>
            <Icon name="display" /> Big screen
          </a>
        </div>
      </div>
    </section>
  );
}
