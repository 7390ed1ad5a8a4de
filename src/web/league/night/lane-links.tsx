import type { VNode } from 'preact';
import type { MatchResult } from '../../../projections/league/view.js';
import { useSharedUrl } from '../../game/shared-link.js';
import { client } from '../../shell/server.js';
import { Button } from '../../ui/button.js';
import { CopyField } from '../../ui/copy-field.js';
import { Icon } from '../../ui/icon.js';
import { QrCode } from '../../ui/qr-code.js';
import { Problem } from '../../ui/states.js';
import { useLatest } from '../../ui/use-latest.js';
import { leaguePath, matchNote, matchTitle, useLeague, weekTitle } from '../league.js';
import { Unpaired } from './unpaired.js';

/** A card for each pair of lanes, to print and hand out. */
export function LaneLinks(): VNode {
  const { name, table } = useLeague();
  const base = useSharedUrl('/');
  if (table.matches.length === 0) return <Unpaired />;
  return (
    <>
      <div class="row unprinted">
        <Button icon="print" onClick={() => print()}>
          Print the cards
        </Button>
        <a class="button" href={leaguePath(name, 'display', { week: table.week })}>
          <Icon name="display" /> All lanes on a big screen
        </a>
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
